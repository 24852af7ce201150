#include "Render/Pump.h"

#include <array>
#include <condition_variable>
#include <future>
#include <limits>
#include <mutex>

namespace longtail {
namespace {

enum Step : std::size_t { reading, processing, writing };

class Ring {
public:
    Ring(std::span<Buffer> blocks, const PumpSteps& steps)
        : blocks_(blocks), steps_(steps), frames_(blocks.size()) {}

    /// Takes the step's next block, once that is ready. False when there is none, or a step has failed.
    bool advance(Step step) {
        std::unique_lock lock(mutex_);
        const std::size_t block = done_[step];
        const auto ready = [&] {
            return step == reading ? block < done_[writing] + blocks_.size() : block < done_[step - 1];
        };
        changed_.wait(lock, [&] { return failure_ || block >= end_ || ready(); });
        if (failure_ || block >= end_)
            return false;
        lock.unlock();

        const std::size_t slot = block % blocks_.size();
        const Channels audio = blocks_[slot].view();
        if (step == reading)
            frames_[slot] = steps_.read(audio);
        else if (step == processing)
            steps_.process(audio.slice(0, frames_[slot]));
        else
            steps_.write(audio.slice(0, frames_[slot]));

        lock.lock();
        ++done_[step];
        if (frames_[slot] < audio.frames())
            end_ = block + 1;
        lock.unlock();
        changed_.notify_all();
        return true;
    }

    /// Runs `work`, and stops every step if it throws.
    void guard(const std::function<void()>& work) {
        try {
            work();
        } catch (...) {
            const std::scoped_lock lock(mutex_);
            failure_ = failure_ ? failure_ : std::current_exception();
            changed_.notify_all();
        }
    }

    void run(Step step) {
        guard([&] {
            while (advance(step)) {
            }
        });
    }

    void rethrowFailure() const {
        if (failure_)
            std::rethrow_exception(failure_);
    }

private:
    std::span<Buffer> blocks_;
    const PumpSteps& steps_;
    std::vector<std::size_t> frames_;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::array<std::size_t, 3> done_{};
    std::size_t end_ = std::numeric_limits<std::size_t>::max();
    std::exception_ptr failure_;
};

} // namespace

void pump(std::span<Buffer> blocks, const PumpSteps& steps) {
    Ring ring(blocks, steps);
    if (blocks.size() == 1) {
        while (ring.advance(reading) && ring.advance(processing) && ring.advance(writing)) {
        }
        return;
    }
    std::vector<std::future<void>> helpers;
    ring.guard([&] {
        for (const Step step : {reading, writing})
            helpers.push_back(std::async(std::launch::async, [&ring, step] { ring.run(step); }));
    });
    ring.run(processing);
    helpers.clear(); // Joins them.
    ring.rethrowFailure();
}

} // namespace longtail
