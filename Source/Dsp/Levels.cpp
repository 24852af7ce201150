#include "Dsp/Levels.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <numeric>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "Dsp/Levels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace longtail::HWY_NAMESPACE {

/// Magnitudes order as their bits do, with NaN on top, and the compiler vectorises a maximum of integers.
float peakOfAll(const float* samples, std::size_t count) {
    std::int32_t largest = 0;
    for (std::size_t index = 0; index < count; ++index) {
        const std::int32_t magnitude = std::bit_cast<std::int32_t>(samples[index]) & 0x7fff'ffff;
        largest = magnitude > largest ? magnitude : largest;
    }
    return std::bit_cast<float>(largest);
}

} // namespace longtail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace longtail {

HWY_EXPORT(peakOfAll);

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
    return HWY_DYNAMIC_DISPATCH(peakOfAll)(samples.data(), samples.size());
}

std::size_t onsetFrame(std::span<const float> samples, float peakLevel) {
    const auto isLoud = [&](float sample) { return std::abs(sample) > 0.1F * peakLevel; };
    return static_cast<std::size_t>(std::ranges::find_if(samples, isLoud) - samples.begin());
}

} // namespace longtail
#endif
