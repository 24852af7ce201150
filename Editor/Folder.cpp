#include "Editor/Folder.h"

#include "Core/Error.h"
#include "Core/Text.h"
#include "Effect/Preset.h"
#include "Files/Partners.h"
#include "Files/Paths.h"

#include <algorithm>

namespace longtail {

namespace fs = std::filesystem;

namespace {

/// The name in lower case, with every number padded to one width.
std::string sortKey(const fs::path& path) {
    constexpr std::size_t width = 12;
    const std::string name = lowerCase(toUtf8(path.filename()));
    std::string key;
    for (std::size_t at = 0; at < name.size();) {
        const std::size_t digits = std::min(name.find_first_not_of("0123456789", at), name.size()) - at;
        if (digits > 0)
            key.append(width - std::min(width, digits), '0');
        key.append(name, at, std::max<std::size_t>(digits, 1));
        at += std::max<std::size_t>(digits, 1);
    }
    return key;
}

} // namespace

std::vector<FolderEntry> listFolder(const fs::path& folder, const std::vector<std::string>& extensions) {
    std::vector<std::tuple<bool, std::string, fs::path>> found;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
        std::error_code broken;
        const bool isFile = !entry->is_directory(broken);
        std::string key = sortKey(entry->path());
        if (!key.starts_with('.') && (!isFile || std::ranges::count(extensions, extensionOf(*entry)) > 0))
            found.emplace_back(isFile, std::move(key), entry->path());
    }
    std::ranges::sort(found);
    std::vector<FolderEntry> entries;
    entries.reserve(found.size());
    for (const auto& [isFile, key, path] : found)
        entries.push_back({path, !isFile});
    return entries;
}

std::vector<fs::path> gatherSet(std::vector<fs::path> files) {
    if (files.empty())
        return files;
    std::vector<fs::path> set = findSet(files[0]);
    if (std::ranges::all_of(files, [&](const fs::path& file) { return std::ranges::count(set, file) > 0; }))
        return set;
    std::ranges::sort(files, {}, sortKey);
    return files;
}

fs::path completed(fs::path chosen, const char* extension, bool willDo) {
    if (willDo)
        return chosen;
    chosen += std::string(".") + extension;
    if (std::error_code absent; fs::exists(chosen, absent))
        throw Error(toUtf8(chosen) + " exists: choose it by its whole name to replace it");
    return chosen;
}

bool isPreset(const fs::path& file) {
    return extensionOf(file) == presetExtension || toUtf8(file).starts_with(factoryPrefix);
}

} // namespace longtail
