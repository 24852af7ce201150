// Making one response from another, tap by tap.
#pragma once

#include "Response/Response.h"

#include <functional>
#include <span>

namespace longtail {

using TapsTransform = std::function<std::vector<float>(std::span<const float>)>;

/// The same paths with new taps, labelled with a rate. Paths that shared their taps still do, and `transform`
/// sees them once. It is called from up to `threads` threads; 0 is one for each core.
Response transformTaps(const Response& response, double sampleRateHz, std::size_t threads,
                       const TapsTransform& transform);

/// Throws Error, before anything is allocated, when this many taps would not fit in memory.
void requireRoomForTaps(double taps);

} // namespace longtail
