// Fork and join, for preparation and batches. Never for the audio thread.
#pragma once

#include <cstddef>
#include <functional>

namespace longtail {

/// Calls `task` once for each index below `count`, on at most `threads` threads, the caller's among them.
/// After an exception no further task starts, and the first one is rethrown here.
void parallelFor(std::size_t count, std::size_t threads, const std::function<void(std::size_t)>& task);

} // namespace longtail
