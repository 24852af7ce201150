// What `longtail info` finds out about one response, for its text, its JSON and its plot.
#pragma once

#include "Plan/Plan.h"
#include "Response/Analysis.h"
#include "Response/Fit.h"

namespace longtail::cli {

struct Description {
    StoredResponse stored;
    FittedResponse fitted; ///< Not normalised.
    Analysis analysis;
    std::size_t blockFrames = 0;
    Plan livePlan;
    Plan offlinePlan;
};

/// The waveform, the decay and the frequency response, as an SVG document.
std::string plot(const Description& description);

} // namespace longtail::cli
