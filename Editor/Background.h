// Work that would freeze the window, and its result back on the message thread.
#pragma once

#include "Core/BackgroundThread.h"

#include <memory>
#include <optional>

namespace longtail {

/// Runs one job at a time. Of the jobs that wait, only the last is run.
class Background {
public:
    /// Runs on the message thread, and only while the `Background` lives, so it may use the owner.
    using Finish = std::function<void()>;

    /// May outlast the `Background`, so it owns whatever it uses. If it throws, nothing finishes.
    using Job = std::function<Finish()>;

    Background();
    ~Background();

    void run(Job job);

private:
    struct State;
    std::shared_ptr<State> state_;
    std::optional<BackgroundThread> thread_;
};

} // namespace longtail
