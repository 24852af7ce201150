// From a stored response and the settings to the taps that the engine plays.
#pragma once

#include "Effect/Settings.h"
#include "Response/Fit.h"

namespace longtail {

struct ShapedResponse {
    Response response; ///< As it will sound.
    Response whole;    ///< Normalised and stretched, but otherwise as stored: what the trims are shares of.
    LayoutChoice layout;
    double appliedGainDb = 0; ///< What normalising did.
};

/// Lays out, normalises, stretches and resamples, then applies `Effect/Contour.h`. It remembers the early
/// steps, so that a later change costs little. With neutral settings it gives what `fit` gives.
class Shaper {
public:
    /// The settings decide `options.normalize`.
    Shaper(StoredResponse stored, const FitOptions& options);

    /// Throws Error when the response does not fit the options, or comes out past a limit.
    ShapedResponse shape(const Settings& settings);

private:
    StoredResponse stored_;
    FitOptions options_;
    std::optional<FittedResponse> arranged_;
    std::optional<Response> stretched_;
    float stretchPercent_ = 0;
};

} // namespace longtail
