// The one table of settings. The plugin's parameters, the command line's flags and a preset's keys all come
// from it.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace longtail {

/// In the order of `settingTable`. Hosts number parameters by it, so a new setting goes at the end.
enum class Setting {
    mix,
    gain,
    predelay,
    predelaySync,
    tempo,
    lowCut,
    highCut,
    width,
    invert,
    bypass,
    start,
    end,
    attack,
    decay,
    stretch,
    reverse,
    lowDamping,
    lowCrossover,
    highDamping,
    highCrossover,
    normalize
};
constexpr std::size_t settingCount = static_cast<std::size_t>(Setting::normalize) + 1;

/// Projects and presets store the ID, and hosts store automation as a position in the range: none of `id`,
/// `lowest`, `centre`, `highest` and `choices` may ever change.
struct SettingInfo {
    enum class Kind {
        number,
        toggle, ///< 0 or 1.
        choice  ///< An index into `choices`.
    };
    enum class Role {
        chain,   ///< Smoothed on the audio thread.
        shaping, ///< Changes the response, which is then prepared again.
        bypass   ///< Smoothed too, but it belongs to the host: it is neither in presets nor a flag.
    };

    Setting setting;
    std::string_view id; ///< The parameter's ID, the preset's key, and the flag after its `--`.
    std::string_view name;
    std::string_view help;
    Role role = Role::chain;
    Kind kind = Kind::number;
    std::string_view unit;
    float lowest = 0;
    float centre = 0; ///< The value halfway along a control.
    float highest = 1;
    float neutral = 0;                         ///< The default, which leaves the exact convolution.
    float step = 1;                            ///< What a control moves by. Typed values may be finer.
    std::span<const std::string_view> choices; ///< For a toggle, "off" and "on".
};

std::span<const SettingInfo, settingCount> settingTable();
const SettingInfo& info(Setting setting);
std::optional<Setting> findSetting(std::string_view id);

/// Reads a value as people type it: `25`, `25 %`, `2.5 kHz`, `0.2 s`, `off`, `1/8d`.
/// Throws Error, naming the setting and its range, for anything else.
float parseSetting(Setting setting, std::string_view text);

/// The value with its unit, rounded for display. `parseSetting` reads it back.
std::string formatSetting(Setting setting, float value);

/// What the setting takes, for help and errors: "0 to 100 %", "auto, on or off".
std::string describeRange(Setting setting);

/// The nearest value that the setting can take. NaN gives the default. Wait-free.
float constrain(Setting setting, float value);

/// The nearest multiple of the setting's step, landing exactly on a round value such as 0 dB. Wait-free.
float roundToStep(Setting setting, double value);

/// A value for every setting, always within its range. Starts neutral.
class Settings {
public:
    Settings();

    float operator[](Setting setting) const { return values_[static_cast<std::size_t>(setting)]; }
    bool isOn(Setting setting) const { return (*this)[setting] != 0; }
    bool isNeutral(Setting setting) const { return (*this)[setting] == info(setting).neutral; }

    Settings& set(Setting setting, float value);

    /// The pre-delay, from the note length and the tempo when it is synced.
    std::size_t predelayFrames(double sampleRateHz) const;
    static constexpr double longestPredelaySeconds = 2; ///< A quarter note at the slowest tempo.

    /// Whether both give the same response.
    bool shapesLike(const Settings& other) const;

    bool operator==(const Settings&) const = default;

private:
    std::array<float, settingCount> values_{};
};

} // namespace longtail
