// Text files as people save them: any line ends, with or without a byte-order mark or a last newline.
#pragma once

#include "Files/File.h"

#include <functional>

namespace longtail {

/// All that is left of the file. Throws Error past `largestBytes`.
std::string readAll(File& file, std::size_t largestBytes);

/// The same, and throws Error for UTF-16.
std::string readText(File& file, std::size_t largestBytes);

/// Whether these first bytes hold no control characters, or are UTF-16.
bool looksLikeText(std::string_view start);

/// Calls `visit` with each line that is not blank, trimmed. An Error that it throws gains the file and the
/// line.
void forEachLine(std::string_view text, const std::string& fileName,
                 const std::function<void(std::string_view line, std::size_t number)>& visit);

/// `hall.conf, line 12`.
std::string place(const std::string& fileName, std::size_t line);

std::string_view trimmed(std::string_view text);

/// In quotation marks, shortened and without control characters: fit for a message.
std::string excerpt(std::string_view text);

/// A finite number with a decimal point, whatever the locale. Throws Error, which names a decimal comma.
double parseNumber(std::string_view text);

} // namespace longtail
