// A second-order state-variable filter, which stays stable and quiet while its frequency moves.
#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>

namespace longtail {

enum class Pass { low, high };

struct FilterState {
    double band = 0;
    double low = 0;
};

class Filter {
public:
    /// `damping` is 1/Q; the default gives a Butterworth filter.
    Filter(Pass pass, double frequencyHz, double sampleRateHz, double damping = std::numbers::sqrt2) {
        const double g = std::tan(std::numbers::pi * shareOfRate(frequencyHz, sampleRateHz));
        a1_ = 1 / (1 + g * (g + damping));
        a2_ = g * a1_;
        a3_ = g * a2_;
        if (pass == Pass::high) {
            fromInput_ = 1;
            fromBand_ = -damping;
            fromLow_ = -1;
        }
    }

    /// The frequency that a filter really gets: it stays below the Nyquist frequency.
    static double shareOfRate(double frequencyHz, double sampleRateHz) {
        return std::min(frequencyHz / sampleRateHz, 0.49);
    }

    double operator()(double input, FilterState& state) const {
        const double difference = input - state.low;
        const double band = a1_ * state.band + a2_ * difference;
        const double low = state.low + a2_ * state.band + a3_ * difference;
        state = {2 * band - state.band, 2 * low - state.low};
        return fromInput_ * input + fromBand_ * band + fromLow_ * low;
    }

private:
    double a1_, a2_, a3_;
    double fromInput_ = 0, fromBand_ = 0, fromLow_ = 1;
};

} // namespace longtail
