// Background work that any thread can ask for, on a few threads that every instance in the process shares.
#pragma once

#include <atomic>
#include <functional>
#include <memory>

namespace longtail {

/// A task that runs once after any number of requests, and never twice at the same time.
class Chore {
public:
    /// Each lane has its own threads, so that a slow file never holds up a control.
    enum class Lane { loading, shaping };

    /// `task` must not throw.
    Chore(Lane lane, std::function<void()> task);

    /// Drops a pending request, and waits if the task is running.
    ~Chore();
    Chore(const Chore&) = delete;
    Chore& operator=(const Chore&) = delete;

    /// Any thread, the audio thread too. Wait-free.
    void request();

    /// Returns when the task has run for every earlier request, if need be on the calling thread.
    void finish();

    /// For a task that may take for ever: its lane gets another thread, up to one for each chore.
    void makeRoom();

private:
    class Crew;
    std::shared_ptr<Crew> crew_;
    std::function<void()> task_;
    std::atomic<bool> wanted_ = false;
    std::atomic<bool> running_ = false; ///< Changes only under the crew's mutex,
    int waiters_ = 0;                   ///< as does this.
};

} // namespace longtail
