#include "Response/Levels.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <numeric>

namespace longtail {

double energy(std::span<const float> samples) {
    std::array<double, 8> sums{}; // Separate sums vectorise.
    for (; samples.size() >= sums.size(); samples = samples.subspan(sums.size()))
        for (std::size_t lane = 0; lane < sums.size(); ++lane)
            sums[lane] += static_cast<double>(samples[lane]) * samples[lane];
    for (const double sample : samples)
        sums[0] += sample * sample;
    return std::accumulate(sums.begin(), sums.end(), 0.0);
}

float peak(std::span<const float> samples) {
    // Magnitudes order as their bits do, with NaN on top, and a maximum of integers vectorises.
    std::int32_t largest = 0;
    for (const float sample : samples)
        largest = std::max(largest, std::bit_cast<std::int32_t>(sample) & 0x7fff'ffff);
    return std::bit_cast<float>(largest);
}

std::size_t onsetFrame(std::span<const float> samples, float peakLevel) {
    const auto isLoud = [&](float sample) { return std::abs(sample) > 0.1F * peakLevel; };
    return static_cast<std::size_t>(std::ranges::find_if(samples, isLoud) - samples.begin());
}

} // namespace longtail
