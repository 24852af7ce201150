// For libraries that take only UTF-8, which tags and the names of files need not be.
#pragma once

#include <string>
#include <string_view>

namespace longtail {

/// Takes any byte that is no part of a character as Latin-1, which older programs wrote.
/// Ends before the character that would take it past `largestBytes`.
std::string validUtf8(std::string_view text, std::size_t largestBytes = std::string::npos);

} // namespace longtail
