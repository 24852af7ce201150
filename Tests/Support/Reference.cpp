#include "Support/Reference.h"

#include <algorithm>
#include <cmath>

namespace longtail::test {
namespace {

// A counter through a mixing function: the same on every platform, and fast enough for gigabytes.
void fillWithNoise(std::span<float> samples, std::uint64_t seed, float level) {
    const auto mix = [](std::uint64_t bits) {
        for (int round = 0; round < 2; ++round)
            bits = (bits ^ (bits >> 32)) * 0xd6e8feb86659fd93;
        return bits;
    };
    std::uint64_t counter = mix(seed + 1);
    for (float& sample : samples)
        sample = static_cast<float>(static_cast<std::int32_t>(mix(counter++) >> 32)) * 0x1p-31F * level;
}

template <typename Expected>
double relativeErrorDb(ConstChannels actual, const Expected& expected, std::size_t firstFrame) {
    double error = 0;
    double energy = 0;
    for (std::size_t channel = 0; channel < actual.channels(); ++channel)
        for (std::size_t frame = firstFrame; frame < actual.frames(); ++frame) {
            const double right = expected[channel][frame];
            error += std::pow(actual[channel][frame] - right, 2);
            energy += right * right;
        }
    return error == 0 ? -HUGE_VAL : 10 * std::log10(error / energy);
}

} // namespace

std::vector<float> noise(std::size_t frames, std::uint64_t seed, float level) {
    std::vector<float> samples(frames);
    fillWithNoise(samples, seed, level);
    return samples;
}

Buffer noiseBuffer(std::size_t channels, std::size_t frames, std::uint64_t seed, float level) {
    Buffer buffer(channels, frames);
    for (std::size_t channel = 0; channel < channels; ++channel)
        fillWithNoise(buffer[channel], ~((seed << 20) + channel), level);
    return buffer;
}

Response denseResponse(std::size_t inputs, std::size_t outputs, std::size_t frames, std::uint64_t seed,
                       double sampleRateHz) {
    const float level = std::sqrt(3.0F / static_cast<float>(inputs * frames));
    std::vector<Path> paths;
    for (std::size_t input = 0; input < inputs; ++input)
        for (std::size_t output = 0; output < outputs; ++output)
            paths.push_back({input, output, makeTaps(noise(frames, (seed << 20) + paths.size(), level))});
    return {inputs, outputs, sampleRateHz, std::move(paths)};
}

Exact convolveExactly(const Response& response, ConstChannels input, std::size_t frames,
                      std::size_t latencyFrames) {
    constexpr std::size_t stretch = 2048; // Input frames that stay in the cache while every tap passes.
    Exact output(response.outputs(), std::vector<double>(frames));
    for (const Path& path : response.paths())
        for (std::size_t first = 0; first < input.frames(); first += stretch) {
            auto part = input[path.input].subspan(first, std::min(stretch, input.frames() - first));
            std::size_t position = first + latencyFrames;
            for (; !part.empty() && part.front() == 0; ++position)
                part = part.subspan(1);
            while (!part.empty() && part.back() == 0)
                part = part.first(part.size() - 1);
            const std::vector<double> samples(part.begin(), part.end());
            for (auto tap = path.taps->begin(); tap != path.taps->end() && position < frames;
                 ++tap, ++position) {
                double* sum = &output[path.output][position];
                const std::size_t count = *tap == 0 ? 0 : std::min(samples.size(), frames - position);
                for (std::size_t frame = 0; frame < count; ++frame)
                    sum[frame] += *tap * samples[frame];
            }
        }
    return output;
}

Exact convolveEndExactly(const Response& response, ConstChannels input, std::size_t frames,
                         std::size_t latencyFrames) {
    Exact output(response.outputs(), std::vector<double>(frames));
    for (const Path& path : response.paths()) {
        const auto heard = input[path.input].first(input.frames() - latencyFrames);
        std::vector<double> samples(path.taps->size());
        for (const float sample : heard)
            samples.push_back(std::isfinite(sample) ? sample : 0);
        const double* delayed = &samples[samples.size() - frames];
        double* sum = output[path.output].data();
        for (const double tap : *path.taps) {
            for (std::size_t frame = 0; frame < frames; ++frame)
                sum[frame] += tap * delayed[frame];
            --delayed;
        }
    }
    return output;
}

bool isFinite(std::span<const float> samples) {
    return std::ranges::all_of(samples, [](float sample) { return std::isfinite(sample); });
}

double errorDb(ConstChannels actual, const Exact& expected, std::size_t firstFrame) {
    return relativeErrorDb(actual, expected, firstFrame);
}

double errorDb(ConstChannels actual, ConstChannels expected) {
    const bool sameShape = actual.channels() == expected.channels() && actual.frames() == expected.frames();
    return sameShape ? relativeErrorDb(actual, expected, 0) : HUGE_VAL;
}

} // namespace longtail::test
