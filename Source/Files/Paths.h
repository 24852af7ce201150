// What a path says, and paths as text.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace longtail {

/// A path as text and back, in UTF-8 on every system.
std::string toUtf8(const std::filesystem::path& path);
std::filesystem::path fromUtf8(std::string_view text);

/// In lower case, without the dot.
std::string extensionOf(const std::filesystem::path& path);

/// `-`, a pipe or a device: what passes through once, and cannot be replaced.
bool isStream(const std::filesystem::path& path);

} // namespace longtail
