// Small pieces of wording and matching that messages and file names share.
#pragma once

#include <string>
#include <string_view>

namespace longtail {

/// `1 channel`, `2 channels`.
inline std::string counted(std::size_t count, std::string_view noun) {
    return std::to_string(count) + ' ' + std::string(noun) + (count == 1 ? "" : "s");
}

/// Lowers ASCII letters alone, whatever the locale.
inline std::string lowerCase(std::string text) {
    for (char& letter : text)
        if (letter >= 'A' && letter <= 'Z')
            letter = static_cast<char>(letter - 'A' + 'a');
    return text;
}

} // namespace longtail
