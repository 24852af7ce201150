// Threads that run the pieces of many lanes, earliest deadline first. They sleep when there is nothing to do.
#pragma once

#include "Core/BackgroundThread.h"
#include "Engine/Lane.h"

#include <list>

namespace longtail {

class WorkerPool {
public:
    /// The threads start with the first lane.
    WorkerPool(const char* name, std::size_t threads);
    ~WorkerPool();

    /// Not the audio thread.
    void add(std::shared_ptr<Lane> lane);
    void remove(const std::shared_ptr<Lane>& lane);

    /// Any thread. Never blocks. Wakes up to `count` workers, if any sleep; those wake more where work is
    /// pressing.
    void wake(std::size_t count = 1);

    struct Piece {
        std::shared_ptr<Lane> lane;
        std::size_t index;
        Lane::Role role;
        void run() const { lane->run(index); }
    };

    /// Not the audio thread. Claims the most urgent piece, as a worker does, for the caller to run.
    std::optional<Piece> claim();

    std::size_t threads() const;

private:
    class Shared;
    const char* name_;
    std::shared_ptr<Shared> shared_;
    std::once_flag started_;
    std::list<BackgroundThread> threads_;
};

} // namespace longtail
