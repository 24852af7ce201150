#include "Core/RealTime.h"

#if defined(__x86_64__) || defined(_M_X64)
#include <xmmintrin.h>
#endif

#if defined(_WIN32)
#include <windows.h>
#elif defined(__APPLE__)
#include <dispatch/dispatch.h>
#include <pthread.h>
#else
#include <pthread.h>
#include <semaphore.h>
#include <unistd.h>
#endif

namespace longtail {
namespace {

#if defined(__x86_64__) || defined(_M_X64)
constexpr std::uint64_t flushBits = 0x8040; // Flush to zero, and denormals are zero.
std::uint64_t floatMode() {
    return _mm_getcsr();
}
void setFloatMode(std::uint64_t mode) {
    _mm_setcsr(static_cast<unsigned>(mode));
}
#elif defined(__aarch64__)
constexpr std::uint64_t flushBits = 1U << 24;
std::uint64_t floatMode() {
    std::uint64_t mode = 0;
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
    return mode;
}
void setFloatMode(std::uint64_t mode) {
    __asm__ volatile("msr fpcr, %0" : : "r"(mode));
}
#else
#error "Longtail runs on x86-64 and 64-bit Arm"
#endif

bool flushes(std::uint64_t mode) {
    return (mode & flushBits) == flushBits;
}

} // namespace

FlushDenormals::FlushDenormals() : previous_(floatMode()) {
    if (!flushes(previous_))
        setFloatMode(previous_ | flushBits);
}

FlushDenormals::~FlushDenormals() {
    if (!flushes(previous_))
        setFloatMode(previous_);
}

#if defined(_WIN32)

struct Semaphore::Native {
    HANDLE handle = CreateSemaphoreW(nullptr, 0, MAXLONG, nullptr);
    ~Native() { CloseHandle(handle); }
    void post() { ReleaseSemaphore(handle, 1, nullptr); }
    void wait() { WaitForSingleObject(handle, INFINITE); }
};

void configureThread(const char*, ThreadPriority priority) {
    SetThreadPriority(GetCurrentThread(), priority == ThreadPriority::realTime ? THREAD_PRIORITY_HIGHEST
                                                                               : THREAD_PRIORITY_NORMAL);
}

#elif defined(__APPLE__)

struct Semaphore::Native {
    dispatch_semaphore_t handle = dispatch_semaphore_create(0);
    ~Native() { dispatch_release(handle); }
    void post() { dispatch_semaphore_signal(handle); }
    void wait() { dispatch_semaphore_wait(handle, DISPATCH_TIME_FOREVER); }
};

void configureThread(const char* name, ThreadPriority priority) {
    pthread_setname_np(name);
    pthread_set_qos_class_self_np(
        priority == ThreadPriority::realTime ? QOS_CLASS_USER_INTERACTIVE : QOS_CLASS_USER_INITIATED, 0);
}

#else

struct Semaphore::Native {
    sem_t handle{};
    Native() { sem_init(&handle, 0, 0); }
    ~Native() { sem_destroy(&handle); }
    void post() { sem_post(&handle); }
    void wait() {
        while (sem_wait(&handle) != 0) { // Interrupted by a signal.
        }
    }
};

void configureThread(const char* name, ThreadPriority priority) {
    const bool realTime = priority == ThreadPriority::realTime;
    const sched_param level{.sched_priority = realTime ? sched_get_priority_min(SCHED_FIFO) : 0};
    pthread_setname_np(pthread_self(), name);
    pthread_setschedparam(pthread_self(), realTime ? SCHED_FIFO : SCHED_OTHER, &level);
    if (cpu_set_t allowed; sched_getaffinity(getpid(), sizeof allowed, &allowed) == 0)
        sched_setaffinity(0, sizeof allowed, &allowed);
}

#endif

bool outranksRealTimeWorkers() {
#ifdef __linux__
    const int policy = sched_getscheduler(0) & ~SCHED_RESET_ON_FORK;
    return policy == SCHED_FIFO || policy == SCHED_RR;
#else
    return true; // There they share cores with other threads, rather than shutting them out.
#endif
}

Semaphore::Semaphore() : native_(std::make_unique<Native>()) {}
Semaphore::~Semaphore() = default;

void Semaphore::post() {
    native_->post();
}

void Semaphore::wait() {
    native_->wait();
}

} // namespace longtail
