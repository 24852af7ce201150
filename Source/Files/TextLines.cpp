#include "Files/TextLines.h"

#include "Core/Error.h"
#include "Files/Utf8.h"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace longtail {
namespace {

constexpr std::string_view spaces = " \t\r\n\f\v";

bool isUtf16(std::string_view start) {
    return start.size() > 3 && ((start.starts_with("\xff\xfe") && start[3] == 0) ||
                                (start.starts_with("\xfe\xff") && start[2] == 0));
}

bool isControl(char letter) {
    return static_cast<unsigned char>(letter) < ' ' && spaces.find(letter) == std::string_view::npos;
}

} // namespace

std::string readText(File& file, std::size_t largestBytes) {
    if (isUtf16(file.peek(4)))
        throw Error(file.name() + " is UTF-16 text: save it as UTF-8");
    return readAll(file, largestBytes);
}

std::string readAll(File& file, std::size_t largestBytes) {
    std::string text;
    while (std::max<std::uint64_t>(text.size(), file.size().value_or(0)) <= largestBytes) {
        const std::string more = file.read(1 << 16);
        if (more.empty())
            return text;
        text += more;
    }
    throw Error(file.name() + " is larger than the limit of " + std::to_string(largestBytes >> 20) + " MiB");
}

bool looksLikeText(std::string_view start) {
    return isUtf16(start) || std::ranges::none_of(start, isControl);
}

void forEachLine(std::string_view text, const std::string& fileName,
                 const std::function<void(std::string_view, std::size_t)>& visit) {
    if (text.starts_with("\xef\xbb\xbf"))
        text.remove_prefix(3);
    std::size_t number = 1;
    try {
        for (; !text.empty(); ++number) {
            const std::string_view line(
                text.begin(), std::ranges::find_if(text, [](char at) { return at == '\n' || at == '\r'; }));
            if (const std::string_view content = trimmed(line); !content.empty())
                visit(content, number);
            text.remove_prefix(line.size());
            text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, text.size()));
        }
    } catch (const Error& error) {
        throw Error(place(fileName, number) + ": " + error.what());
    }
}

std::string place(const std::string& fileName, std::size_t line) {
    return fileName + ", line " + std::to_string(line);
}

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(spaces), text.size()));
    return text.substr(0, text.find_last_not_of(spaces) + 1);
}

std::string excerpt(std::string_view text) {
    constexpr std::size_t longest = 40;
    std::string shown = validUtf8(text.substr(0, longest + 3), longest);
    std::ranges::replace_if(shown, isControl, '?');
    return '"' + shown + (text.size() > longest ? "…\"" : "\"");
}

double parseNumber(std::string_view text) {
    const char* const end = text.data() + text.size();
    const char* const digits = end - text.size() + (text.starts_with('+') && !text.starts_with("+-") ? 1 : 0);
    double value = 0;

    const auto [stop, error] = std::from_chars(digits, end, value);
    if (error == std::errc() && stop != end && *stop == ',' && text.find('.') == std::string_view::npos)
        throw Error(excerpt(text) +
                    " has a comma: write one number, with a decimal point, not a decimal comma");
    if (error != std::errc() || stop != end)
        throw Error(excerpt(text) + " is not a number");
    if (!std::isfinite(value))
        throw Error(excerpt(text) + " is NaN or infinity");
    return value;
}

} // namespace longtail
