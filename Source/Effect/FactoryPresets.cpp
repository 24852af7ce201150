#include "Effect/Preset.h"

#include "Response/Builtins.h"

namespace longtail {
namespace {

Preset preset(std::string name, std::string_view builtin,
              std::initializer_list<std::pair<Setting, std::string_view>> values) {
    Preset made{.name = std::move(name), .response = {.files = {std::string(builtinPrefix).append(builtin)}}};
    for (const auto& [setting, text] : values)
        made.settings.set(setting, parseSetting(setting, text));
    return made;
}

} // namespace

const std::vector<Preset>& factoryPresets() {
    using enum Setting;
    static const std::vector<Preset> presets{
        preset("Concert Hall", "hall", {{mix, "30"}, {predelay, "20"}}),
        preset(
            "Warm Hall", "hall",
            {{mix, "30"}, {predelay, "28"}, {highCut, "7000"}, {highDamping, "45"}, {highCrossover, "2500"}}),
        preset("Chamber", "hall",
               {{mix, "28"}, {predelay, "10"}, {stretch, "70"}, {decay, "80"}, {lowCut, "70"}}),
        preset("Studio Room", "room", {{mix, "25"}, {predelay, "4"}}),
        preset("Vocal Booth", "room", {{mix, "20"}, {stretch, "65"}, {decay, "65"}, {lowCut, "120"}}),
        preset("Drum Room", "room", {{mix, "35"}, {stretch, "135"}, {lowDamping, "35"}, {width, "120"}}),
        preset("Vocal Plate", "plate",
               {{mix, "25"}, {predelay, "60"}, {decay, "75"}, {lowCut, "180"}, {highCut, "11000"}}),
        preset("Gated Snare", "plate", {{mix, "45"}, {end, "9"}, {stretch, "130"}, {lowCut, "150"}}),
        preset("Eighth-Note Plate", "plate",
               {{mix, "25"}, {predelaySync, "1/8"}, {decay, "45"}, {lowCut, "250"}}),
        preset("Cathedral", "cathedral", {{mix, "35"}, {predelay, "35"}}),
        preset(
            "Slow Bloom", "cathedral",
            {{mix, "55"}, {gain, "3"}, {attack, "700"}, {stretch, "160"}, {lowCut, "140"}, {width, "140"}}),
        preset("Reverse Swell", "hall", {{mix, "50"}, {end, "35"}, {reverse, "on"}, {lowCut, "120"}}),
    };
    return presets;
}

} // namespace longtail
