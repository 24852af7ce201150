// What this process holds of the machine.
#pragma once

#include <cstddef>

namespace longtail::test {

struct Footprint {
    std::size_t heapBytes;
    std::size_t residentBytes; ///< Takes in the mapped arrays. 0 under a sanitizer, whose own memory grows.
    std::size_t threads;
    std::size_t openFiles;
};

/// Before other threads start. Without it, the heap of each keeps tens of megabytes that are free.
void startMeasuring();

Footprint measureFootprint();

/// How much freed memory may count as `heapBytes`. None with GLIBC_TUNABLES=glibc.malloc.tcache_count=0.
std::size_t heapCacheBytes();

} // namespace longtail::test
