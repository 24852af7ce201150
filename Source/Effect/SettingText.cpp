// Settings as people read and type them.
#include "Effect/Settings.h"

#include "Core/Error.h"
#include "Core/Text.h"
#include "Files/TextLines.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace longtail {
namespace {

using Kind = SettingInfo::Kind;

bool isOffWhenNeutral(Setting setting) {
    return setting == Setting::lowCut || setting == Setting::highCut;
}

std::optional<float> readChoice(const SettingInfo& row, std::string_view word) {
    if (row.kind == Kind::toggle && (word == "1" || word == "true" || word == "yes"))
        return 1;
    if (row.kind == Kind::toggle && (word == "0" || word == "false" || word == "no"))
        return 0;
    const auto found = std::ranges::find(row.choices, word);
    if (found == row.choices.end())
        return std::nullopt;
    return static_cast<float>(found - row.choices.begin());
}

std::optional<double> unitFactor(const SettingInfo& row, std::string_view unit) {
    if (unit.empty() || unit == lowerCase(std::string(row.unit)))
        return 1;
    if ((row.unit == "Hz" && (unit == "k" || unit == "khz")) || (row.unit == "ms" && unit == "s"))
        return 1000;
    return std::nullopt;
}

std::optional<float> readNumber(const SettingInfo& row, std::string word) {
    if (word == "off" && isOffWhenNeutral(row.setting))
        return row.neutral;
    if (constexpr std::string_view minus = "−"; word.starts_with(minus))
        word.erase(0, minus.size() - 1).front() = '-';

    std::string digits = word.substr(0, word.find_first_not_of("+-0123456789.,"));
    const std::optional<double> factor = unitFactor(row, std::string_view(word).substr(digits.size()));
    if (const std::size_t comma = digits.find(','); comma != std::string::npos) {
        if (digits.size() - comma == 4 && !digits.starts_with("0,"))
            throw Error(fmt::format(
                "{}: the comma in {} could mark decimals or thousands; use a point or none", row.id, digits));
        digits[comma] = '.';
    }

    double number = 0;
    try {
        number = parseNumber(digits);
    } catch (const Error&) {
        return std::nullopt; // Our own message gives the range.
    }
    if (!factor)
        return std::nullopt;
    const auto value = static_cast<float>(std::clamp(number * *factor, -1e9, 1e9));
    return value == constrain(row.setting, value) ? std::optional(value) : std::nullopt;
}

} // namespace

float parseSetting(Setting setting, std::string_view text) {
    const SettingInfo& row = info(setting);
    std::string word = lowerCase(std::string(text));
    std::erase_if(word, [](char letter) { return letter == ' ' || (letter >= '\t' && letter <= '\r'); });
    if (const auto value = row.kind == Kind::number ? readNumber(row, word) : readChoice(row, word))
        return *value;
    throw Error(fmt::format("{} takes {}, not {}", row.id, describeRange(setting), excerpt(text)));
}

std::string formatSetting(Setting setting, float value) {
    const SettingInfo& row = info(setting);
    value = constrain(setting, value);
    if (row.kind != Kind::number)
        return std::string(row.choices[static_cast<std::size_t>(value)]);
    if (isOffWhenNeutral(setting) && value == row.neutral)
        return "off";
    if (row.unit == "Hz" && value >= 1000)
        return fmt::format("{:g} kHz", std::round(value / 10) / 100);
    return fmt::format("{:g} {}", std::round(value / row.step) * row.step + 0.0F, row.unit); // Never −0.
}

std::string describeRange(Setting setting) {
    const SettingInfo& row = info(setting);
    if (row.kind == Kind::number)
        return fmt::format("{:g} to {:g} {}{}", row.lowest, row.highest, row.unit,
                           isOffWhenNeutral(setting) ? ", or off" : "");
    std::string text(row.choices.front());
    for (const std::string_view& word : row.choices.subspan(1))
        text.append(&word == &row.choices.back() ? " or " : ", ").append(word);
    return text;
}

} // namespace longtail
