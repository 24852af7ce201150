#include "Soak/Footprint.h"

#include <cstring>
#include <filesystem>
#include <fstream>

#include <malloc.h>
#include <unistd.h>

// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming): the sanitizers' name.
extern "C" std::size_t __sanitizer_get_current_allocated_bytes();

namespace longtail::test {
namespace {

std::size_t entriesOf(const char* folder) {
    return static_cast<std::size_t>(std::distance(std::filesystem::directory_iterator(folder), {}));
}

} // namespace

void startMeasuring() {
    mallopt(M_TRIM_THRESHOLD, 1 << 17);
}

Footprint measureFootprint() {
    Footprint footprint{.threads = entriesOf("/proc/self/task"), .openFiles = entriesOf("/proc/self/fd")};
#ifdef LONGTAIL_SANITIZED
    footprint.heapBytes = __sanitizer_get_current_allocated_bytes();
#else
    malloc_trim(0);
    footprint.heapBytes = mallinfo2().uordblks + mallinfo2().hblkhd;
    std::size_t pages = 0;
    std::ifstream("/proc/self/statm") >> pages >> pages;
    footprint.residentBytes = pages * static_cast<std::size_t>(getpagesize());
#endif
    return footprint;
}

std::size_t heapCacheBytes() {
    const char* tunables = std::getenv("GLIBC_TUNABLES");
    return tunables != nullptr && std::strstr(tunables, "tcache_count=0") != nullptr ? 0 : 3'000'000;
}

} // namespace longtail::test
