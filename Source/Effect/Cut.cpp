#include "Effect/Cut.h"

#include <array>

namespace longtail {
namespace {

/// Each frame of a filter waits for the one before, so several channels at once take little longer than one.
template <std::size_t count>
void filterTogether(const Filter& filter, Channels audio, FilterState* states) {
    std::array<float*, count> samples{};
    std::array<FilterState, count> local;
    for (std::size_t channel = 0; channel < count; ++channel) {
        samples[channel] = audio[channel].data();
        local[channel] = states[channel];
    }
    for (std::size_t frame = 0; frame < audio.frames(); ++frame)
        for (std::size_t channel = 0; channel < count; ++channel)
            samples[channel][frame] = static_cast<float>(filter(samples[channel][frame], local[channel]));
    std::ranges::copy(local, states);
}

} // namespace

Cut::Cut(Setting setting, std::size_t channels, double sampleRateHz, std::size_t glideFrames)
    : setting_(setting), sampleRateHz_(sampleRateHz), octave_(std::log2(info(setting).neutral), glideFrames),
      amount_(0, glideFrames), states_(channels) {}

void Cut::set(const Settings& settings) {
    if (isOff())
        reset();
    octave_.glideTo(std::log2(settings[setting_]));
    amount_.glideTo(settings.isNeutral(setting_) ? 0 : 1);
}

void Cut::reset() {
    std::ranges::fill(states_, FilterState{});
    octave_.land();
    amount_.land();
}

double Cut::ringSeconds(Setting setting, const Settings& settings, double sampleRateHz) {
    // A filter rings as long near the Nyquist frequency as it does near 0 Hz.
    constexpr double periods = 3.2;
    const double angle = 2 * std::numbers::pi * Filter::shareOfRate(settings[setting], sampleRateHz);
    return settings.isNeutral(setting) ? 0 : periods * 2 * std::numbers::pi / std::sin(angle) / sampleRateHz;
}

Filter Cut::filterNow() const {
    return {setting_ == Setting::lowCut ? Pass::high : Pass::low, std::exp2(octave_.at(0)), sampleRateHz_};
}

void Cut::glide(Channels audio) {
    for (std::size_t frame = 0; frame < audio.frames(); ++frame) {
        const Filter filter = filterNow();
        for (std::size_t channel = 0; channel < audio.channels(); ++channel) {
            float& sample = audio[channel][frame];
            sample += amount_.at(0) * (static_cast<float>(filter(sample, states_[channel])) - sample);
        }
        octave_.advance(1);
        amount_.advance(1);
    }
}

void Cut::process(Channels audio) {
    const std::size_t gliding =
        std::min(audio.frames(), std::max(octave_.framesLeft(), amount_.framesLeft()));
    glide(audio.slice(0, gliding));
    if (isOff())
        return;

    const Channels rest = audio.slice(gliding, audio.frames() - gliding);
    const Filter filter = filterNow();
    std::size_t channel = 0;
    for (; channel + 2 <= rest.channels(); channel += 2)
        filterTogether<2>(filter, rest.subset(channel, 2), &states_[channel]);
    if (channel < rest.channels())
        filterTogether<1>(filter, rest.subset(channel, 1), &states_[channel]);

    // What overflows in the convolution would stay in the filter for good.
    for (FilterState& state : states_)
        if (!std::isfinite(state.band + state.low))
            state = {};
}

} // namespace longtail
