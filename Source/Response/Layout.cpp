#include "Response/Layout.h"

#include "Core/Text.h"
#include "Dsp/Levels.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <span>

namespace longtail {
namespace {

double dot(const Taps& one, const Taps& other, std::size_t first, std::size_t end) {
    double sum = 0;
    for (std::size_t frame = first; frame < std::min({end, one->size(), other->size()}); ++frame)
        sum += static_cast<double>((*one)[frame]) * (*other)[frame];
    return sum;
}

/// A B-format microphone hears the direct sound in every channel at once, as one plane wave: the three
/// figures of eight carry the omni's waveform, and together about its energy. Empty for any other signal.
std::optional<Layout> bFormatBySignal(const StoredResponse& stored) {
    const std::vector<Taps>& channel = stored.channels;
    const auto framesIn = [&](double ms) {
        return static_cast<std::size_t>(ms * stored.sampleRateHz / 1000);
    };
    const std::size_t first = onsetFrame(*channel[0], peak(*channel[0]));
    const std::size_t end = first + framesIn(1) + 1;

    std::array<double, 4> direct{};
    std::array<double, 4> withOmni{};
    std::array<double, 4> totalDb{};
    for (std::size_t index = 0; index < 4; ++index) {
        const Taps& taps = channel[index];
        direct[index] = dot(taps, taps, first, end);
        withOmni[index] = dot(taps, channel[0], first, end);
        totalDb[index] = powerToDb(energy(*taps));
    }
    const double eights = direct[1] + direct[2] + direct[3];
    const double intensity = std::hypot(withOmni[1], withOmni[2], withOmni[3]);
    const bool planeWave =
        eights > 0.5 * direct[0] && eights < 5 * direct[0] && intensity > 0.4 * std::sqrt(direct[0] * eights);

    // Synthetic true stereo also starts at once, but mirrors left and right, or has no room after it.
    const auto alike = [&](std::size_t a, std::size_t b) {
        return !(std::abs(totalDb[a] - totalDb[b]) > 1.5);
    };
    const bool mirrored = alike(0, 3) && alike(1, 2);
    const bool hasRoom =
        dot(channel[0], channel[0], end + framesIn(10), channel[0]->size()) > 0.01 * direct[0];
    const bool standsOut = direct[0] > 3 * dot(channel[0], channel[0], end, end + framesIn(10)) / 10;
    // In measured true stereo the paths that cross, the second and the third, arrive late.
    const auto isLate = [&](const Taps& taps) { return onsetFrame(*taps, peak(*taps)) >= end; };
    if (!planeWave || (isLate(channel[1]) && isLate(channel[2])) || mirrored || !hasRoom || !standsOut)
        return std::nullopt;

    // Sources stand near the horizon, so the vertical channel is weak: the fourth in FuMa, the third in
    // AmbiX.
    return std::abs(withOmni[3]) > std::hypot(withOmni[1], withOmni[2]) ? Layout::ambix : Layout::fuma;
}

bool fits(Layout layout, std::size_t channels, std::size_t inputs) {
    if (layout == Layout::parallel)
        return channels == 1 || inputs == 1 || channels == inputs;
    if (layout == Layout::matrix)
        return channels % inputs == 0;
    return channels == 4 && inputs <= 2;
}

std::string layoutsThatFit(std::size_t channels, std::size_t inputs) {
    std::string names;
    for (const Layout layout :
         {Layout::parallel, Layout::trueStereo, Layout::fuma, Layout::ambix, Layout::matrix})
        if (fits(layout, channels, inputs))
            names += fmt::format("{}{}", names.empty() ? "" : ", ", name(layout));
    return names;
}

[[noreturn]] void refuse(const StoredResponse& stored, Layout wanted, std::size_t inputs) {
    const std::size_t channels = stored.channels.size();
    const std::string counts =
        fmt::format("{} has {} and the input has {}", stored.name, counted(channels, "channel"), inputs);
    if (const std::string others = layoutsThatFit(channels, inputs); !others.empty())
        throw MisfitError(fmt::format("{}, which does not fit the layout {}; these would work: {}", counts,
                                      name(wanted), others));
    throw MisfitError(fmt::format(
        "{}, which fits no layout: parallel takes 1 or {} channels, {}matrix takes {}, {}, "
        "{}…, and --ir-channel picks one channel",
        counts, inputs, inputs == 2 ? "true-stereo takes 4, " : "", inputs, 2 * inputs, 3 * inputs));
}

} // namespace

LayoutChoice identifyFourChannels(const StoredResponse& stored, bool markedAsBFormat) {
    if (markedAsBFormat)
        return {Layout::fuma, "the header marks it as B-format"};

    const std::string fileName = lowerCase(stored.name);
    std::string squeezed = fileName; // So that "B-Format", "b_format" and "B format" are one word.
    std::erase_if(squeezed, [](char letter) { return letter == ' ' || letter == '_' || letter == '-'; });
    const auto says = [&](std::string_view word) { return squeezed.find(word) != std::string::npos; };
    const auto spells = [&](std::string_view word) { return fileName.find(word) != std::string::npos; };
    if (says("truestereo"))
        return {Layout::trueStereo, "the name says true stereo"};
    if (spells("ambix") || spells("sn3d"))
        return {Layout::ambix, "the name says AmbiX"};
    if (spells("fuma") || spells("wxyz") || fileName.ends_with(".amb"))
        return {Layout::fuma, "the name says FuMa B-format"};

    const std::optional<Layout> bySignal = bFormatBySignal(stored);
    if (says("bformat") || says("ambisonic"))
        return {bySignal.value_or(Layout::fuma), "the name says B-format, but not in which order", true};
    if (bySignal)
        return {*bySignal, "the direct sound reaches all four channels at once, as in B-format", true};
    return {Layout::trueStereo, "four channels with no sign of B-format", true};
}

LayoutChoice chooseLayout(const StoredResponse& stored, Layout wanted, std::size_t inputs,
                          std::size_t outputs) {
    const std::size_t channels = stored.channels.size();
    if (stored.routing)
        return {Layout::matrix, "the routing file sets it"};
    if (wanted != Layout::automatic) {
        if (!fits(wanted, channels, inputs))
            refuse(stored, wanted, inputs);
        return {wanted, "as asked"};
    }
    if (layoutsThatFit(channels, inputs).empty())
        refuse(stored, wanted, inputs);
    if (stored.needsLayout)
        throw MisfitError(
            fmt::format("the names {} form no set, as \"hall L.wav\" and \"hall R.wav\" would, so "
                        "choose a --layout: {}",
                        stored.name, layoutsThatFit(channels, inputs)));

    if (channels == 1)
        return {Layout::parallel, "one channel, for every input"};
    if (channels == 4 && (inputs == 2 || (inputs == 1 && outputs != 4))) {
        if (stored.fourChannels.layout != Layout::automatic)
            return stored.fourChannels;
        return identifyFourChannels(stored, false);
    }
    if (channels == inputs)
        return {Layout::parallel, "as many channels as the input"};
    if (inputs == 1)
        return {Layout::parallel, fmt::format("one input, to {} outputs", channels)};
    return {Layout::matrix, fmt::format("{} channels, for {} inputs", channels, inputs)};
}

std::size_t naturalInputs(const StoredResponse& stored, Layout wanted) {
    const std::size_t channels = stored.channels.size();
    if (stored.routing)
        return stored.routing->inputs.size();
    if (wanted == Layout::parallel)
        return channels;
    const auto side = static_cast<std::size_t>(std::sqrt(static_cast<double>(channels)));
    if (side * side == channels)
        return side;
    return wanted == Layout::matrix ? 1 : channels;
}

} // namespace longtail
