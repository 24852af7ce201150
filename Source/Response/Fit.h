// From a stored response to the matrix that a bus or an input file needs.
#pragma once

#include "Response/StoredResponse.h"

namespace longtail {

enum class Normalize {
    automatic, ///< Turns a response down to a gain of 0 dB, never up, and leaves a calibrated one alone.
    on,        ///< Brings its gain to 0 dB.
    off
};

struct FitOptions {
    std::size_t inputs = 2;
    std::size_t outputs = 0; ///< 0 is as many as the layout gives. Mono and stereo adapt to each other.
    double sampleRateHz = 48'000;
    Layout layout = Layout::automatic;
    std::optional<std::size_t> channel; ///< Use this channel alone, counted from 0.
    Normalize normalize = Normalize::automatic;
    std::size_t threads = 0; ///< 0 is one for each core.
};

struct FittedResponse {
    Response response;
    LayoutChoice layout;
    double appliedGainDb = 0; ///< What normalising did, with one gain for the whole matrix.
};

/// Lays the channels out and normalises them, but keeps their rate, for a caller that shapes the response and
/// resamples it once. Only bare coefficients take `options.sampleRateHz`.
/// Throws Error when the channels do not fit or every tap is zero.
FittedResponse arrange(const StoredResponse& stored, const FitOptions& options);

/// `arrange`, then `resample`: ready for a convolver.
FittedResponse fit(const StoredResponse& stored, const FitOptions& options);

} // namespace longtail
