// One stage at work: it follows the history at its own pace, and leaves its results in a ring to be mixed.
//
// A lane that is behind, for whatever reason, skips the blocks that no longer matter, runs those that still
// ring without computing their output, and is exact from there on. That one rule primes a new response, hands
// over to and from a device, resets, and recovers from overload.
#pragma once

#include "Engine/History.h"

#include <functional>
#include <optional>
#include <string>

namespace longtail {

class Lane {
public:
    struct Setup {
        Stage stage;
        std::shared_ptr<StageRunner> runner;
        std::shared_ptr<const History> history;
        std::size_t outputs = 0;
        std::size_t blockFrames = 0;
        std::size_t latencyFrames = 0;
        double sampleRateHz = 0;
        std::size_t threads = 1; ///< The most that may run pieces at once.
        FloatArray::Pages pages = FloatArray::Pages::resident;
        std::function<void()> onFailure;
    };
    explicit Lane(Setup setup);

    /// In the order in which a pool serves them.
    enum class Role { live, offline, priming };

    struct Backlog {
        Role role;
        double secondsLeft; ///< Until its next result is needed.
        double seconds;     ///< The estimated work.
        std::size_t pieces; ///< How many could be claimed now.
    };

    // Any thread. None of these blocks or allocates, but `run` does whatever the stage's runner does.

    /// What a worker could do now, if anything.
    std::optional<Backlog> backlog() const;
    /// Whether there is work that no thread is on.
    bool isNeglected() const;
    /// Whether all released input is dealt with, or the lane has failed.
    bool isSettled() const;
    /// Reserves the next piece for the calling thread, which must then run it.
    std::optional<std::size_t> claim() { return claim(available()); }
    void run(std::size_t piece);

    /// Why the runner gave up, once it has.
    const std::string* failure() const {
        return state_.load(std::memory_order_acquire) == failed ? &failure_ : nullptr;
    }

    // The thread that writes the history.

    /// `realTime` lets the workers raise their priority.
    void setRole(Role role, bool realTime) {
        role_.store(role, std::memory_order_relaxed);
        realTime_.store(realTime, std::memory_order_relaxed);
    }
    /// Tells workers that this thread is waiting, and that they may take all written input.
    void setAwaited(bool awaited) { awaited_.store(awaited); }

    /// Whether the result for all written input is there to be mixed.
    bool isReady() const { return done() >= due() || due() <= setup_.history->validFrom(); }
    /// Whether the lane has ever run out of input, and so is not merely passing through being ready.
    bool hasCaughtUp() const { return caughtUp_.load(std::memory_order_relaxed) || isSettled(); }
    /// The estimated work until it is ready.
    double secondsUntilReady() const { return secondsOfWork(due() + size_ - 1); }
    std::optional<std::size_t> claimWritten() { return claim(setup_.history->written()); }

    /// Makes the caller's own audio the next job. The lane has no delay, is ready, and stands at a block's
    /// start. The history is to be moved on afterwards, by what the loan says was delivered.
    Loan& lend(ConstChannels input, Channels output);

    /// For a lane that no other thread knows: runs whole jobs until it is ready, or has no input left.
    void runUntilReady();
    void runAll();

    /// Adds the result for the newest input to `output`, or with `replace` overwrites it.
    /// If any of it is missing, returns how many blocks were found missing for the first time.
    std::optional<std::size_t> mix(Channels output, bool replace, std::size_t threads = 1);

    Frame done() const { return done_.load(std::memory_order_acquire); }
    bool isRealTime() const { return realTime_.load(std::memory_order_relaxed); }
    double jobSeconds() const { return setup_.stage.jobSeconds; }
    Runner runner() const { return setup_.stage.runner; }
    std::size_t runnerBytes() const { return setup_.runner->bytes(); }
    std::size_t ringBytes() const { return output_.bytes(); }

private:
    // The state is idle, or a job with counts of its claimed and finished pieces.
    static constexpr std::uint64_t idle = 0;
    static constexpr std::uint64_t planning = ~std::uint64_t{0};
    static constexpr std::uint64_t failed = planning - 1;
    static constexpr std::uint64_t oneFinished = std::uint64_t{1} << 32;

    Frame due() const { return setup_.history->written() - delay_; }
    Frame available() const { return awaited_ ? setup_.history->written() : setup_.history->released(); }
    Frame firstUsefulBlock() const;
    Frame firstHeardBlock() const;
    std::optional<Job> nextJob(Frame available) const;
    bool hasJob(Frame available) const { return lent_ || nextJob(available); }
    void complete(const Job& job);
    bool runWholeJob();

    std::optional<std::size_t> claim(Frame available);
    std::size_t claimable(std::uint64_t state) const;
    std::size_t phaseOf(std::size_t piece) const {
        return piece < starts_[1] ? 0 : piece < starts_[2] ? 1 : 2;
    }
    double secondsOfWork(Frame until) const;

    Setup setup_;
    Frame size_;
    int sizeBits_;
    Frame delay_;
    std::array<std::size_t, 4> starts_{}; // The first piece of each phase, and the number of pieces.
    Buffer output_;
    Channels ring_;
    Frame lastMissed_ = -1;

    Job job_;     // Written while planning, read by whoever holds a piece.
    Job lentJob_; // Written before `lent_` is set, read by whoever clears it.
    Loan loan_;
    std::string failure_;
    std::atomic<std::uint64_t> state_ = idle;
    std::atomic<Frame> nextBlock_ = -1;
    std::atomic<Frame> done_ = 0;
    std::atomic<Role> role_ = Role::priming;
    std::atomic<bool> realTime_ = false;
    std::atomic<bool> awaited_ = false;
    std::atomic<bool> lent_ = false;
    std::atomic<bool> caughtUp_ = false;
};

} // namespace longtail
