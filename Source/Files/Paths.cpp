#include "Files/Paths.h"

#include "Core/Text.h"

namespace longtail {

namespace fs = std::filesystem;

std::string toUtf8(const fs::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

fs::path fromUtf8(std::string_view text) {
    return std::u8string(text.begin(), text.end());
}

std::string extensionOf(const fs::path& path) {
    return lowerCase(toUtf8(path.extension())).erase(0, 1);
}

bool isStream(const fs::path& path) {
    std::error_code ignored;
    return path == "-" || fs::is_other(path, ignored);
}

} // namespace longtail
