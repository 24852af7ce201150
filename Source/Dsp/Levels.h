// The level of a run of samples, and decibels.
#pragma once

#include <cmath>
#include <span>

namespace longtail {

/// The sum of the squares.
double energy(std::span<const float> samples);

/// The largest magnitude. Not finite if any sample is not.
float peak(std::span<const float> samples);

/// The first frame within 20 dB of `peakLevel`; the length if there is none.
std::size_t onsetFrame(std::span<const float> samples, float peakLevel);

inline double amplitudeToDb(double amplitude) {
    return 20 * std::log10(amplitude);
}

inline double powerToDb(double power) {
    return 10 * std::log10(power);
}

inline double dbToAmplitude(double db) {
    return std::pow(10.0, db / 20);
}

} // namespace longtail
