// Fork and join, for preparation and batches. Never for the audio thread.
#pragma once

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace longtail {

/// Threads that stay for one loop after another, where starting them each time would take too long.
class Crew {
public:
    /// At most `threads`, the caller's among them. They start when a loop first needs them.
    explicit Crew(std::size_t threads) : threads_(threads) {}
    ~Crew();
    Crew(const Crew&) = delete;
    Crew& operator=(const Crew&) = delete;

    /// Calls `task` once for each index below `count`. After an exception no further task starts, and the
    /// first one is rethrown here.
    void forEach(std::size_t count, const std::function<void(std::size_t)>& task);

private:
    void help();
    void work(std::unique_lock<std::mutex>& lock);

    std::size_t threads_;
    std::vector<std::thread> helpers_;
    std::mutex mutex_;
    std::condition_variable called_, finished_;
    const std::function<void(std::size_t)>* task_ = nullptr;
    std::size_t count_ = 0;
    std::atomic<std::size_t> next_ = 0;
    std::size_t working_ = 0;
    bool dismissed_ = false;
    std::exception_ptr failure_;
};

/// One loop, by a crew of its own.
void parallelFor(std::size_t count, std::size_t threads, const std::function<void(std::size_t)>& task);

/// The threads that are worth starting, out of `most`, for one plain pass over this many samples.
constexpr std::size_t threadsToCopy(std::size_t samples, std::size_t most) {
    return std::clamp<std::size_t>(samples >> 18, 1, std::min<std::size_t>(most, 16));
}

} // namespace longtail
