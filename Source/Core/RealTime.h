// The platform calls that real-time threads need.
#pragma once

#include <cstdint>
#include <memory>

namespace longtail {

/// Treats denormal numbers as zero on this thread while it lives, then restores the thread's own mode.
class FlushDenormals {
public:
    FlushDenormals();
    ~FlushDenormals();
    FlushDenormals(const FlushDenormals&) = delete;
    FlushDenormals& operator=(const FlushDenormals&) = delete;

private:
    std::uint64_t previous_;
};

/// The system's counting semaphore. The standard library's may take a lock to post, and may spin to wait.
class Semaphore {
public:
    Semaphore();
    ~Semaphore();

    /// Any thread, the audio thread too. Never blocks.
    void post();
    void wait();

private:
    struct Native;
    std::unique_ptr<Native> native_;
};

enum class ThreadPriority {
    normal,
    realTime ///< Above every ordinary thread and below any audio thread, where the system grants it.
};

/// Names the calling thread and sets its priority, whatever it inherited from the thread that started it.
void configureThread(const char* name, ThreadPriority priority);

/// Whether a thread of `ThreadPriority::realTime` would stay out of the calling thread's way. Never blocks.
bool outranksRealTimeWorkers();

} // namespace longtail
