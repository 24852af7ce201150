// Responses and presets as they lie in folders.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace longtail {

struct FolderEntry {
    std::filesystem::path path;
    bool isFolder = false;
};

/// Its subfolders, then its files with one of the extensions, each as people count: `2` before `10`.
/// Hidden ones are left out. Empty if the folder cannot be read.
std::vector<FolderEntry> listFolder(const std::filesystem::path& folder,
                                    const std::vector<std::string>& extensions);

/// What files that were dropped together stand for: their whole set in its order, or else they, by name.
std::vector<std::filesystem::path> gatherSet(std::vector<std::filesystem::path> files);

/// The name to save under: as chosen if its extension will do, else with `extension` added.
/// Throws Error if that other file exists, because the dialog has not asked whether to replace it.
std::filesystem::path completed(std::filesystem::path chosen, const char* extension, bool willDo);

constexpr const char* presetExtension = "json";
bool isPreset(const std::filesystem::path& file);

} // namespace longtail
