// Tones, and what the tests of the effect, the instance and the plugin measure in them.
#pragma once

#include "Effect/Settings.h"
#include "Support/Reference.h"

#include <cmath>
#include <numbers>

namespace longtail::test {

constexpr double rateHz = 48'000;

inline Settings settingsOf(std::initializer_list<std::pair<Setting, float>> values) {
    Settings settings;
    for (const auto& [setting, value] : values)
        settings.set(setting, value);
    return settings;
}

inline Buffer tone(std::size_t channels, std::size_t frames, double hz, double sampleRateHz = rateHz) {
    Buffer audio(channels, frames);
    for (std::size_t channel = 0; channel < channels; ++channel)
        for (std::size_t frame = 0; frame < frames; ++frame)
            audio[channel][frame] = static_cast<float>(
                std::sin(2 * std::numbers::pi * hz * static_cast<double>(frame) / sampleRateHz));
    return audio;
}

/// The level of a tone, relative to one of full scale.
inline double levelDb(std::span<const float> samples) {
    double sum = 0;
    for (const double sample : samples)
        sum += sample * sample;
    return 10 * std::log10(2 * sum / static_cast<double>(samples.size()));
}

/// The largest step from one sample to the next, which is how a click shows in a low tone.
inline float largestStep(std::span<const float> samples) {
    float largest = 0;
    for (std::size_t frame = 1; frame < samples.size(); ++frame)
        largest = std::max(largest, std::abs(samples[frame] - samples[frame - 1]));
    return largest;
}

/// Calls `process(input, output)` over blocks whose lengths cycle through `lengths`, in place as hosts do.
template <typename Process>
Buffer inBlocks(const Buffer& input, std::size_t outputs, const std::vector<std::size_t>& lengths,
                Process process) {
    Buffer shared(std::max(input.channels(), outputs), input.frames());
    copy(input.view(), shared.view().subset(0, input.channels()));
    for (std::size_t done = 0, turn = 0; done < input.frames(); ++turn) {
        const Channels block =
            shared.view().slice(done, std::min(lengths[turn % lengths.size()], input.frames() - done));
        process(ConstChannels(block.subset(0, input.channels())), block.subset(0, outputs));
        done += block.frames();
    }
    Buffer output(outputs, input.frames());
    copy(shared.view().subset(0, outputs), output.view());
    return output;
}

} // namespace longtail::test
