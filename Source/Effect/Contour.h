// Shaping a response in time: trim, attack, decay, damping and reverse.
#pragma once

#include "Effect/Settings.h"
#include "Response/Response.h"

namespace longtail {

/// What the settings come to for one response. Frames count from the start of the untrimmed response.
struct Contour {
    std::size_t firstFrame = 0;
    std::size_t endFrame = 0;
    std::size_t onsetFrame = 0; ///< Where attack and decay begin, so that they leave leading silence alone.
    std::size_t attackFrames = 0;
    std::size_t releaseFrames = 0; ///< The fade into a trimmed end.
    double decayDbPerFrame = 0;    ///< Added to the response's own decay, at all frequencies,
    double lowDbPerFrame = 0;      ///< and on top of that below the low crossover
    double highDbPerFrame = 0;     ///< and above the high one.

    /// The gain between the crossovers; 0 outside the trim.
    double gainAt(std::size_t frame) const;
};

/// Measures the response's onset and decay times, as far as the settings need them.
Contour findContour(const Response& response, const Settings& settings);

/// One contour serves every path, so that the image stays. Neutral settings give back the very same taps.
Response applyContour(const Response& response, const Settings& settings, std::size_t threads = 0);

} // namespace longtail
