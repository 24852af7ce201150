#include "Engine/Lane.h"

#include "Dsp/Samples.h"
#include "Engine/Ring.h"

#include <algorithm>
#include <bit>
#include <numeric>

namespace longtail {
namespace {

constexpr auto relaxed = std::memory_order_relaxed;

/// From the oldest frame that may still be mixed to the end of the newest block that may be computed.
std::size_t ringFrames(const Lane::Setup& setup) {
    const std::size_t size = setup.stage.size;
    const std::size_t delay = setup.stage.offset + setup.latencyFrames;
    // A conveyor writes a job's blocks in any order, so the unheard one before the oldest needs its own
    // place.
    const std::size_t spare = setup.stage.takesLoans ? 1 : 0;
    return ((delay + setup.blockFrames + size - 1) / size + (delay < size ? 1 : 0) + spare) * size;
}

std::size_t claimedOf(std::uint64_t state) {
    return state & 0xffffffff;
}

std::size_t finishedOf(std::uint64_t state) {
    return state >> 32;
}

} // namespace

Lane::Lane(Setup setup)
    : setup_(std::move(setup)), size_(static_cast<Frame>(setup_.stage.size)),
      sizeBits_(std::countr_zero(setup_.stage.size)),
      delay_(static_cast<Frame>(setup_.stage.offset + setup_.latencyFrames)),
      output_(setup_.outputs, ringFrames(setup_), setup_.pages), ring_(output_.view()) {
    const PieceCounts pieces = setup_.runner->pieces();
    std::partial_sum(pieces.begin(), pieces.end(), starts_.begin() + 1);
}

Frame Lane::firstHeardBlock() const {
    return std::max(setup_.history->validFrom(), setup_.history->played() - delay_) >> sizeBits_;
}

Frame Lane::firstUsefulBlock() const {
    return std::max(setup_.history->validFrom() >> sizeBits_,
                    firstHeardBlock() - static_cast<Frame>(setup_.stage.count));
}

std::optional<Job> Lane::nextJob(Frame available) const {
    const Frame next = nextBlock_.load(relaxed);
    const Frame first = std::max(next, firstUsefulBlock());
    const Frame whole = available >> sizeBits_;
    const bool needsPart = available - delay_ > std::max(whole * size_, done());
    const Frame audibleFrom = firstHeardBlock() - 1; // That block's overlap is heard.

    Frame end = std::min(whole + (needsPart ? 1 : 0), first + static_cast<Frame>(setup_.stage.batch));
    if (first < audibleFrom)
        end = std::min(end, audibleFrom);
    if (first >= end)
        return std::nullopt;
    return Job{.firstBlock = first,
               .blocks = static_cast<std::size_t>(end - first),
               .lastFrames = static_cast<std::size_t>(std::min(size_, available - (end - 1) * size_)),
               .restart = first > next,
               .audible = first >= audibleFrom,
               .input = setup_.history->ring(),
               .output = ring_};
}

Loan& Lane::lend(ConstChannels input, Channels output) {
    const Frame first = setup_.history->written() >> sizeBits_;
    loan_.deliveredFrames = 0;
    lentJob_ = {.firstBlock = first,
                .restart = first > nextBlock_.load(relaxed),
                .input = input,
                .output = output,
                .loan = &loan_};
    lentJob_.setFrames(input.frames(), setup_.stage.size);
    lent_ = true;
    return loan_;
}

void Lane::complete(const Job& job) {
    const Frame end = job.firstBlock * size_ + static_cast<Frame>(job.frames(setup_.stage.size));
    nextBlock_.store(end >> sizeBits_, relaxed);
    done_.store(end, std::memory_order_release);
}

bool Lane::runWholeJob() {
    const std::optional<Job> job = nextJob(setup_.history->written());
    if (!job)
        return false;
    runWhole(*setup_.runner, *job);
    complete(*job);
    return true;
}

void Lane::runUntilReady() {
    while (!isReady() && runWholeJob()) {
    }
}

void Lane::runAll() {
    while (runWholeJob()) {
    }
}

std::size_t Lane::claimable(std::uint64_t state) const {
    const std::size_t claimed = claimedOf(state);
    if (state == planning || state == failed || claimed == starts_[3])
        return 0;
    const std::size_t phase = phaseOf(claimed);
    const std::size_t running = claimed - finishedOf(state);
    return finishedOf(state) < starts_[phase]
               ? 0
               : std::min(starts_[phase + 1] - claimed, setup_.threads - running);
}

std::optional<std::size_t> Lane::claim(Frame available) {
    std::uint64_t state = state_.load();
    while (state != idle) {
        if (claimable(state) == 0)
            return std::nullopt;
        if (state_.compare_exchange_strong(state, state + 1))
            return claimedOf(state);
    }
    if (!hasJob(available))
        return std::nullopt;
    if (!state_.compare_exchange_strong(state, planning))
        return std::nullopt;
    // Again: another thread may have run it meanwhile.
    const std::optional<Job> job = lent_ && lent_.exchange(false) ? lentJob_ : nextJob(available);
    if (job)
        job_ = *job;
    state_.store(job ? 1 : idle);
    return job ? std::optional<std::size_t>(0) : std::nullopt;
}

void Lane::run(std::size_t piece) {
    const std::size_t phase = phaseOf(piece);
    try {
        setup_.runner->run(job_, static_cast<Phase>(phase), piece - starts_[phase]);
    } catch (const std::exception& error) { // Only devices throw, and one thread runs them.
        failure_ = std::string("it failed: ") + error.what();
        state_.store(failed);
        setup_.onFailure();
        return;
    }
    if (finishedOf(state_.fetch_add(oneFinished)) + 1 == starts_[3]) {
        complete(job_);
        if (!nextJob(available()))
            caughtUp_.store(true, relaxed);
        state_.store(idle);
    }
}

double Lane::secondsOfWork(Frame until) const {
    const Frame blocks = (until >> sizeBits_) - std::max(nextBlock_.load(relaxed), firstUsefulBlock());
    const std::uint64_t state = state_.load(relaxed);
    const double begun =
        state >= failed ? 0 : static_cast<double>(finishedOf(state)) / static_cast<double>(starts_[3]);
    return (std::max(1.0, static_cast<double>(blocks) / static_cast<double>(setup_.stage.batch)) - begun) *
           setup_.stage.jobSeconds;
}

std::optional<Lane::Backlog> Lane::backlog() const {
    const std::uint64_t state = state_.load();
    const Frame input = available();
    const std::size_t pieces = state == idle && !hasJob(input) ? 0 : claimable(state);
    if (pieces == 0)
        return std::nullopt;

    // Work whose deadline has passed gets a new one, or it would make every other lane late as well.
    constexpr double catchUpSeconds = 0.02;
    const Frame left = std::max(done(), setup_.history->validFrom()) + delay_ - setup_.history->played();
    const double secondsLeft = awaited_    ? 0
                               : left >= 0 ? static_cast<double>(left) / setup_.sampleRateHz
                                           : catchUpSeconds;
    return Backlog{role_.load(relaxed), secondsLeft, secondsOfWork(input), pieces};
}

bool Lane::isNeglected() const {
    const std::uint64_t state = state_.load();
    if (state == idle)
        return std::max(nextBlock_.load(relaxed), setup_.history->validFrom() >> sizeBits_) < available() >>
               sizeBits_;
    return state < failed && claimedOf(state) == finishedOf(state) && claimedOf(state) < starts_[3];
}

bool Lane::isSettled() const {
    const std::uint64_t state = state_.load();
    return state == failed || (state == idle && !hasJob(available()));
}

std::optional<std::size_t> Lane::mix(Channels output, bool replace, std::size_t threads) {
    const Frame end = due();
    const Frame begin = end - static_cast<Frame>(output.frames());
    const Frame from = std::max(begin, setup_.history->validFrom());
    const Frame to = std::min(end, std::max(from, done()));
    if (replace && (from > begin || to < end)) {
        clear(output);
        replace = false;
    }
    visitRing(ring_, from, to, threads, [&](ConstChannels part, std::size_t before) {
        const Channels target = output.slice(static_cast<std::size_t>(from - begin) + before, part.frames());
        if (replace)
            copy(part, target);
        else
            for (std::size_t channel = 0; channel < part.channels(); ++channel)
                addSamples(part[channel], target[channel].data());
    });
    if (to == end)
        return std::nullopt;
    const Frame firstMissed = std::max(lastMissed_ + 1, to >> sizeBits_);
    lastMissed_ = (end - 1) >> sizeBits_;
    return static_cast<std::size_t>(lastMissed_ + 1 - firstMissed);
}

} // namespace longtail
