#include "Files/Utf8.h"

#include <array>
#include <bit>

namespace longtail {
namespace {

/// The bytes of the character at the start of `text`, or 0 if there is none.
std::size_t characterBytes(std::string_view text) {
    const auto first = static_cast<unsigned char>(text.front());
    const auto length = static_cast<std::size_t>(std::countl_one(first));
    if (length == 0)
        return 1;
    if (length == 1 || length > 4 || length > text.size())
        return 0;
    unsigned code = first & (0x7fU >> length);
    for (const char next : text.substr(1, length - 1)) {
        if ((next & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (static_cast<unsigned char>(next) & 0x3fU);
    }
    constexpr std::array least{0x80U, 0x800U, 0x1'0000U};
    const bool reserved = (code >= 0xd800 && code < 0xe000) || code == 0xfffe || code == 0xffff;
    return code >= least.at(length - 2) && code < 0x11'0000 && !reserved ? length : 0;
}

std::string fromLatin1(unsigned char letter) {
    return {static_cast<char>(0xc0 | letter >> 6), static_cast<char>(0x80 | (letter & 0x3f))};
}

} // namespace

std::string validUtf8(std::string_view text, std::size_t largestBytes) {
    std::string valid;
    while (!text.empty()) {
        const std::size_t bytes = characterBytes(text);
        const std::string character =
            bytes > 0 ? std::string(text.substr(0, bytes)) : fromLatin1(static_cast<unsigned char>(text[0]));
        if (valid.size() + character.size() > largestBytes)
            break;
        valid += character;
        text.remove_prefix(bytes > 0 ? bytes : 1);
    }
    return valid;
}

} // namespace longtail
