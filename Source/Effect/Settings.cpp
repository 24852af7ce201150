#include "Effect/Settings.h"

#include <algorithm>
#include <cmath>

namespace longtail {
namespace {

using Kind = SettingInfo::Kind;
using Role = SettingInfo::Role;
using enum Setting;

constexpr std::array<std::string_view, 2> offOn{"off", "on"};
constexpr std::array<std::string_view, 3> normalizeModes{"auto", "on", "off"};
constexpr std::array<std::string_view, 11> notes{"off",  "1/64", "1/32", "1/16t", "1/16", "1/16d",
                                                 "1/8t", "1/8",  "1/8d", "1/4t",  "1/4"};
constexpr std::array<double, notes.size()> beatsOfNote{0,       1.0 / 16, 1.0 / 8, 1.0 / 6, 1.0 / 4, 3.0 / 8,
                                                       1.0 / 3, 1.0 / 2,  3.0 / 4, 2.0 / 3, 1};

struct Range {
    float lowest, centre, highest, neutral, step;
};

constexpr SettingInfo number(Setting setting, std::string_view id, std::string_view name, Role role,
                             std::string_view unit, Range range, std::string_view help) {
    return {setting, id,           name,         help,          role,          Kind::number,
            unit,    range.lowest, range.centre, range.highest, range.neutral, range.step};
}

constexpr SettingInfo choice(Setting setting, std::string_view id, std::string_view name, Role role,
                             std::span<const std::string_view> choices, std::string_view help) {
    const auto highest = static_cast<float>(choices.size() - 1);
    const Kind kind = choices.size() == offOn.size() ? Kind::toggle : Kind::choice;
    return {setting, id, name, help, role, kind, "", 0, highest / 2, highest, 0, 1, choices};
}

constexpr std::array<SettingInfo, settingCount> table{
    number(mix, "mix", "Mix", Role::chain, "%", {0, 50, 100, 100, 0.1F},
           "The share of wet signal; the rest is dry"),
    number(gain, "gain", "Output gain", Role::chain, "dB", {-48, -12, 24, 0, 0.1F},
           "The level of the output, wet and dry alike"),
    number(predelay, "predelay", "Pre-delay", Role::chain, "ms", {0, 100, 1000, 0, 0.1F},
           "Delays the wet signal"),
    choice(predelaySync, "predelay-sync", "Pre-delay sync", Role::chain, notes,
           "Makes the pre-delay a note length; t is a triplet and d is dotted"),
    number(tempo, "tempo", "Tempo", Role::chain, "BPM", {30, 120, 300, 120, 0.1F},
           "The tempo of a synced pre-delay, where no host gives one"),
    number(lowCut, "low-cut", "Low cut", Role::chain, "Hz", {10, 150, 2000, 10, 1},
           "Takes lows out of the wet signal, at 12 dB an octave; off at its lowest"),
    number(highCut, "high-cut", "High cut", Role::chain, "Hz", {500, 5000, 20'000, 20'000, 1},
           "Takes highs out of the wet signal, at 12 dB an octave; off at its highest"),
    number(width, "width", "Width", Role::chain, "%", {0, 100, 200, 100, 0.1F},
           "The stereo width of the wet signal; 0 is mono"),
    choice(invert, "invert", "Invert wet", Role::chain, offOn, "Flips the polarity of the wet signal"),
    choice(bypass, "bypass", "Bypass", Role::bypass, offOn, "Passes the input through untouched"),

    number(start, "start", "Start", Role::shaping, "%", {0, 20, 100, 0, 0.01F},
           "Where the response starts, as a share of its length"),
    number(end, "end", "End", Role::shaping, "%", {0, 50, 100, 100, 0.01F},
           "Where the response ends, as a share of its length"),
    number(attack, "attack", "Attack", Role::shaping, "ms", {0, 200, 2000, 0, 0.1F},
           "Fades the response in, from its onset"),
    number(decay, "decay", "Decay", Role::shaping, "%", {10, 55, 100, 100, 0.1F},
           "The decay time, as a share of the response's own"),
    number(stretch, "stretch", "Stretch", Role::shaping, "%", {50, 100, 200, 100, 0.1F},
           "Plays the response slower or faster, for a larger or smaller space"),
    choice(reverse, "reverse", "Reverse", Role::shaping, offOn, "Plays the response backwards"),
    number(lowDamping, "low-damping", "Low damping", Role::shaping, "%", {0, 45, 90, 0, 0.1F},
           "Shortens the decay time below the low crossover by this share"),
    number(lowCrossover, "low-crossover", "Low crossover", Role::shaping, "Hz", {50, 250, 1000, 250, 1},
           "Where low damping ends"),
    number(highDamping, "high-damping", "High damping", Role::shaping, "%", {0, 45, 90, 0, 0.1F},
           "Shortens the decay time above the high crossover by this share"),
    number(highCrossover, "high-crossover", "High crossover", Role::shaping, "Hz",
           {1000, 4000, 16'000, 4000, 1}, "Where high damping begins"),
    choice(normalize, "normalize", "Normalise", Role::shaping, normalizeModes,
           "Brings the response's gain to 0 dB; auto only turns down, and leaves calibrated files alone"),
};
static_assert(std::ranges::is_sorted(table, std::ranges::less_equal{}, &SettingInfo::setting));

} // namespace

std::span<const SettingInfo, settingCount> settingTable() {
    return table;
}

const SettingInfo& info(Setting setting) {
    return table[static_cast<std::size_t>(setting)];
}

std::optional<Setting> findSetting(std::string_view id) {
    const auto row = std::ranges::find(table, id, &SettingInfo::id);
    return row == table.end() ? std::nullopt : std::optional(row->setting);
}

float constrain(Setting setting, float value) {
    const SettingInfo& row = info(setting);
    if (std::isnan(value))
        return row.neutral;
    return std::clamp(row.kind == Kind::number ? value : std::round(value), row.lowest, row.highest);
}

float roundToStep(Setting setting, double value) {
    const double steps = std::round(1 / info(setting).step);
    return static_cast<float>(std::round(value * steps) / steps);
}

Settings::Settings() {
    std::ranges::transform(table, values_.begin(), &SettingInfo::neutral);
}

Settings& Settings::set(Setting setting, float value) {
    values_[static_cast<std::size_t>(setting)] = constrain(setting, value);
    return *this;
}

std::size_t Settings::predelayFrames(double sampleRateHz) const {
    const double beats = beatsOfNote[static_cast<std::size_t>((*this)[predelaySync])];
    const double seconds = isOn(predelaySync) ? beats * 60 / (*this)[tempo] : (*this)[predelay] / 1000.0;
    return static_cast<std::size_t>(std::llround(seconds * sampleRateHz));
}

bool Settings::shapesLike(const Settings& other) const {
    return std::ranges::all_of(table, [&](const SettingInfo& row) {
        return row.role != Role::shaping || (*this)[row.setting] == other[row.setting];
    });
}

} // namespace longtail
