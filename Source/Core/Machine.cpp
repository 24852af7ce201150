#include "Core/Machine.h"

#include <algorithm>
#include <thread>

#ifdef _WIN32
#include <windows.h>
#else
#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>
#endif

namespace longtail {

std::size_t coreCount() {
#ifdef __linux__
    // The process's mask, not the calling thread's: hosts pin their audio threads to one core.
    if (cpu_set_t allowed; sched_getaffinity(getpid(), sizeof allowed, &allowed) == 0)
        return static_cast<std::size_t>(CPU_COUNT(&allowed));
#endif
    return std::max(1U, std::thread::hardware_concurrency());
}

std::size_t memoryLimitBytes() {
#ifdef _WIN32
    MEMORYSTATUSEX status{.dwLength = sizeof status};
    GlobalMemoryStatusEx(&status);
    return status.ullTotalPhys;
#else
    const auto installed = static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
    rlimit limit{};
    return getrlimit(RLIMIT_AS, &limit) == 0 ? std::min<std::size_t>(installed, limit.rlim_cur) : installed;
#endif
}

} // namespace longtail
