// Fork and join, for preparation and batches. Never for the audio thread.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>

namespace longtail {

/// Calls `task` once for each index below `count`, on at most `threads` threads, the caller's among them.
/// After an exception no further task starts, and the first one is rethrown here.
void parallelFor(std::size_t count, std::size_t threads, const std::function<void(std::size_t)>& task);

/// The threads that are worth starting, out of `most`, for one plain pass over this many samples.
constexpr std::size_t threadsToCopy(std::size_t samples, std::size_t most) {
    return std::clamp<std::size_t>(samples >> 19, 1, std::min<std::size_t>(most, 12));
}

} // namespace longtail
