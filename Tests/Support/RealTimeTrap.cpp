#include "Support/RealTimeTrap.h"

#include <atomic>

#include <dlfcn.h>

namespace {

thread_local bool armed = false;
thread_local const char* firstCall = nullptr;

void note(const char* function) {
    if (armed && firstCall == nullptr)
        firstCall = function;
}

/// Passes a call on to the function that ours hides. Every argument of these is a pointer or an integer.
long passOn(const char* name, std::atomic<void*>& next, long a, long b, long c, long d) {
    note(name);
    if (next.load(std::memory_order_relaxed) == nullptr)
        next.store(dlsym(RTLD_NEXT, name), std::memory_order_relaxed);
    return reinterpret_cast<long (*)(long, long, long, long)>(next.load(std::memory_order_relaxed))(a, b, c,
                                                                                                    d);
}

} // namespace

// The names are the C library's and the sanitizers'.
// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming,bugprone-macro-parentheses)
#define TRAP_WITH(name, call)                                                                                \
    extern "C" __attribute__((visibility("default"))) long trapped_##name(long, long, long,                  \
                                                                          long) __asm__(#name);              \
    long trapped_##name(long a, long b, long c, long d) {                                                    \
        call;                                                                                                \
    }

#define TRAP(name) TRAP_WITH(name, static std::atomic<void*> next; return passOn(#name, next, a, b, c, d))

TRAP(pthread_mutex_lock)
TRAP(pthread_rwlock_rdlock)
TRAP(pthread_rwlock_wrlock)
TRAP(sem_wait)
TRAP(nanosleep)
TRAP(usleep)
TRAP(sched_yield)

#ifdef LONGTAIL_SANITIZED

// A sanitizer has the heap, and reports to these.
extern "C" __attribute__((visibility("default"))) void __sanitizer_malloc_hook(const volatile void*,
                                                                               std::size_t) {
    note("malloc");
}

extern "C" __attribute__((visibility("default"))) void __sanitizer_free_hook(const volatile void*) {
    note("free");
}

#else

// Looking a function up may itself allocate, so these go to glibc's second name for each.
#define TRAP_HEAP(name)                                                                                      \
    extern "C" long __libc_##name(long, long, long, long);                                                   \
    TRAP_WITH(name, note(#name); return __libc_##name(a, b, c, d))

TRAP_HEAP(malloc)
TRAP_HEAP(calloc)
TRAP_HEAP(realloc)
TRAP_HEAP(memalign)
TRAP_HEAP(free)
TRAP(aligned_alloc)
TRAP(posix_memalign)
TRAP(madvise)
TRAP(munmap)

#endif
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming,bugprone-macro-parentheses)

namespace longtail::test {

RealTimeTrap::RealTimeTrap() {
    firstCall = nullptr;
    armed = true;
}

RealTimeTrap::~RealTimeTrap() {
    armed = false;
}

const char* RealTimeTrap::caught() {
    return firstCall;
}

} // namespace longtail::test
