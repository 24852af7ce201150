#include "Editor/Background.h"

#include "Editor/Juce.h"

#include <condition_variable>
#include <mutex>

namespace longtail {

struct Background::State {
    std::mutex mutex;
    std::condition_variable changed;
    Job waiting;
    bool closed = false;

    /// Empty once closed.
    Job take() {
        std::unique_lock lock(mutex);
        changed.wait(lock, [&] { return closed || waiting; });
        return closed ? Job() : std::exchange(waiting, {});
    }
};

namespace {

Background::Finish attempt(const Background::Job& job) {
    try {
        return job();
    } catch (const std::exception&) {
        return {};
    }
}

} // namespace

Background::Background() : state_(std::make_shared<State>()) {}

Background::~Background() {
    const std::scoped_lock lock(state_->mutex);
    state_->closed = true;
    state_->changed.notify_one();
}

void Background::run(Job job) {
    const std::scoped_lock lock(state_->mutex);
    state_->waiting = std::move(job);
    state_->changed.notify_one();
    if (thread_)
        return;
    thread_.emplace("longtail window", [state = state_] {
        while (const Job next = state->take()) {
            const Finish finish = attempt(next);
            const std::scoped_lock posting(state->mutex); // Once closed, JUCE itself may be gone.
            if (finish && !state->closed)
                juce::MessageManager::callAsync([state, finish] {
                    if (!state->closed)
                        finish();
                });
        }
    });
}

} // namespace longtail
