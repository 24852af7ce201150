// For libraries that take only UTF-8, which tags and the names of files need not be.
#pragma once

#include <string>
#include <string_view>

namespace longtail {

/// Bytes that are no part of a character become U+FFFD.
/// Ends before the character that would take it past `largestBytes`.
std::string validUtf8(std::string_view text, std::size_t largestBytes = std::string::npos);

} // namespace longtail
