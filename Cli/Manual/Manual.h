// The man page and the shells' completions, which the build writes from the commands themselves.
#pragma once

#include "../Command.h"

namespace longtail::cli {

std::string manPage(const std::vector<Command>& commands);

std::string bashCompletion(const std::vector<Command>& commands);
std::string zshCompletion(const std::vector<Command>& commands);
std::string fishCompletion(const std::vector<Command>& commands);

/// The text with a backslash before each of `special`.
inline std::string escaped(std::string_view text, std::string_view special) {
    std::string result;
    for (const char letter : text) {
        if (special.find(letter) != std::string_view::npos)
            result += '\\';
        result += letter;
    }
    return result;
}

} // namespace longtail::cli
