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

/// Adds `taps`, times `gain`, to `sum` from `offset` on, and lengthens it as needed.
void addScaled(std::vector<float>& sum, std::span<const float> taps, double gain, std::size_t offset = 0);

/// One path for each pair of ends, with the taps of those between them added up, times `gain`.
std::vector<Path> mergePaths(std::vector<Path> paths, double gain = 1);

/// The taps of every path, with those that are shared once.
std::vector<Taps> distinctTaps(const std::vector<Path>& paths);

/// The `count` paths with the most energy, strongest first. Equal ones keep their order.
std::vector<Path> strongestPaths(const std::vector<Path>& paths, std::size_t count);

/// The place of `taps` in what `distinctTaps` gave.
std::size_t indexOf(const Taps& taps, const std::vector<Taps>& distinct);

/// How many of `threads` (0 is one for each core) a pass over this response can keep busy.
std::size_t threadsFor(const Response& response, std::size_t threads);

/// Throws Error, before anything is allocated, when this many taps would not fit in memory.
void requireRoomForTaps(double taps);

} // namespace longtail
