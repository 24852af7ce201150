#include "Engine/Voice.h"

#include "Core/RealTime.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace longtail {
namespace {

/// A device is given up once it has been late for this long, less a twentieth of the time that it was on
/// time.
constexpr double deviceDebtSeconds = 0.25;

/// Offline, a device that finishes no job for this long has hung.
constexpr double deviceSilenceSeconds = 20;

std::size_t ringCapacity(const Voice::Parts& parts) {
    std::size_t size = 16;
    std::size_t reach = parts.memoryFrames;
    for (const Stage& stage : parts.plan.stages) {
        size = std::max(size, stage.size);
        reach = std::max(reach, stage.offset + stage.size); // A job may start as late as it is due.
    }
    // Even a short live response keeps enough that a successor misses nothing while it is handed over.
    const auto handover = static_cast<std::size_t>(0.25 * parts.response.sampleRateHz());
    const std::size_t frames = std::max(reach + parts.plan.latencyFrames + parts.plan.blockFrames, handover) +
                               parts.plan.blockFrames;
    return (frames + size - 1) / size * size;
}

/// Offline, pages are touched by the threads that fill them, or by none where calls are on loan.
FloatArray::Pages ringPages(const Voice::Parts& parts) {
    return parts.offline ? FloatArray::Pages::onFirstUse : FloatArray::Pages::resident;
}

} // namespace

Voice::Voice(Parts parts)
    : parts_(std::move(parts)),
      history_(std::make_shared<History>(parts_.response.inputs(), ringCapacity(parts_),
                                         parts_.plan.blockFrames, ringPages(parts_))) {
    const auto tellKeeper = [weak = std::weak_ptr(parts_.environment)] {
        if (const auto environment = weak.lock())
            environment->keeper.ring();
    };
    for (std::size_t index = 0; index < parts_.runners.size(); ++index) {
        const Stage& stage = parts_.plan.stages[index];
        lanes_.push_back(std::make_shared<Lane>(Lane::Setup{
            stage, parts_.runners[index], history_, parts_.response.outputs(), parts_.plan.blockFrames,
            parts_.plan.latencyFrames, parts_.response.sampleRateHz(),
            stage.runner == Runner::workers ? parts_.threads : 1, ringPages(parts_), tellKeeper}));
    }
    const auto isPooled = [](const auto& lane) { return lane->runner() != Runner::caller; };
    pooledLanes_ = {std::ranges::find_if(lanes_, isPooled), lanes_.end()};
}

Voice::~Voice() {
    for (const auto& lane : pooledLanes_)
        poolOf(*lane).remove(lane);
}

WorkerPool& Voice::poolOf(const Lane& lane) const {
    return lane.runner() == Runner::device ? *parts_.deviceThread : parts_.environment->workers;
}

void Voice::start(const std::function<const Voice*()>& leader) {
    // Twice: the second round takes up what was played during the first, and is short.
    for (int round = 0; round < 2 && leader() != nullptr; ++round) {
        const FlushDenormals flush;
        history_->follow(leader()->history());
        for (const auto& lane : lanes_)
            if (lane->runner() == Runner::caller ||
                (lane->runner() == Runner::workers && parts_.plan.cpuLoad < 0.3))
                lane->runAll();
    }
    history_->release();
    for (const auto& lane : pooledLanes_)
        poolOf(*lane).add(lane);
}

bool Voice::isPrimed() const {
    return std::ranges::all_of(pooledLanes_,
                               [](const auto& lane) { return lane->hasCaughtUp() && lane->isReady(); });
}

void Voice::setRole(Lane::Role role) {
    if (std::exchange(role_, role) == role || pooledLanes_.empty())
        return;
    // Some hosts call from an ordinary thread, which a real-time worker would push off its core.
    const bool realTime = role == Lane::Role::live && outranksRealTimeWorkers();
    for (const auto& lane : pooledLanes_)
        lane->setRole(role, realTime);
}

Voice::Missed Voice::renderLive(Channels output, double& spareSeconds) {
    setRole(Lane::Role::live);
    if (lanes_.empty())
        clear(output);
    Missed missed;
    bool deviceLate = false;
    for (const auto& lane : lanes_) {
        if (lane->runner() == Runner::caller) {
            lane->runUntilReady();
        } else if (lane->runner() == Runner::workers && !lane->isReady() &&
                   lane->secondsUntilReady() <= spareSeconds) {
            spareSeconds -= lane->secondsUntilReady();
            for (std::optional<std::size_t> piece; !lane->isReady() && (piece = lane->claimWritten());)
                lane->run(*piece);
        }
        if (const auto pieces = lane->mix(output, lane == lanes_.front())) {
            missed = {missed.pieces + *pieces, true};
            deviceLate |= lane->runner() == Runner::device;
        }
    }
    if (parts_.deviceThread)
        noteDevice(deviceLate, output.frames());
    return missed;
}

void Voice::noteDevice(bool late, std::size_t frames) {
    deviceDebtFrames_ = std::max(0.0, deviceDebtFrames_ + static_cast<double>(frames) * (late ? 1 : -0.05));
    if (deviceDebtFrames_ > deviceDebtSeconds * parts_.response.sampleRateHz())
        giveUpDevice("it kept missing its deadlines");
}

void Voice::giveUpDevice(const char* reason) {
    if (const char* none = nullptr; trouble_.compare_exchange_strong(none, reason))
        parts_.environment->keeper.ring();
}

bool Voice::renderOffline(Channels output) {
    setRole(Lane::Role::offline);
    if (lanes_.empty())
        clear(output);
    for (const auto& lane : lanes_) {
        if (lane->runner() == Runner::caller)
            lane->runUntilReady();
        else if (!lane->isReady() && !await(*lane))
            return false;
        lane->mix(output, lane == lanes_.front(), parts_.threads);
    }
    return true;
}

std::size_t Voice::renderOnLoan(ConstChannels input, Channels output) {
    setRole(Lane::Role::offline);
    Lane& lane = *lanes_.front();
    if (!await(lane) || !trouble().empty())
        return 0;
    const Frame end = history_->written() + static_cast<Frame>(input.frames());
    Loan& loan = lane.lend(input, output);
    bool stored = false;
    try {
        while (lane.done() < end && trouble().empty()) {
            const std::size_t delivered = loan.deliveredFrames;
            // From here on the call's own input could refill the ring after a failure, so it may be
            // overwritten.
            if (delivered >= history_->ring().frames() && !std::exchange(stored, true))
                history_->storeEnd(input, parts_.threads);
            awaitDevice([&] { return lane.done() == end || loan.deliveredFrames != delivered; });
        }
    } catch (const std::bad_alloc&) {
        loan.recall();
        throw;
    }
    if (lane.done() < end) {
        loan.recall();
        stored = false;
    }
    const std::size_t frames = loan.deliveredFrames;
    if (!stored)
        history_->storeEnd(input.slice(0, frames), parts_.threads);
    history_->markWritten(frames);
    history_->markPlayed();
    return frames;
}

bool Voice::isWorthWaking(const Lane& lane) const {
    return role_ != Lane::Role::offline || lane.runner() == Runner::device ||
           (parts_.threads > 1 && lane.jobSeconds() > parts_.environment->costs.sharedJobSeconds);
}

void Voice::awaitDevice(const std::function<bool()>& moved) {
    parts_.deviceThread->wake();
    if (!parts_.environment->waitUntil(deviceSilenceSeconds, [&] { return moved() || !trouble().empty(); })) {
        parts_.environment->devices().markHung();
        giveUpDevice("it stopped answering");
    }
}

bool Voice::await(Lane& lane) {
    const Environment& environment = *parts_.environment;
    WorkerPool& pool = poolOf(lane);
    lane.setAwaited(true);
    while (!lane.isReady() && trouble().empty()) {
        if (lane.runner() == Runner::device) {
            const Frame before = lane.done();
            awaitDevice([&] { return lane.done() != before || lane.isReady(); });
        } else if (const auto piece = lane.claimWritten()) {
            if (const auto more = lane.backlog(); more && isWorthWaking(lane))
                pool.wake(more->pieces);
            lane.run(*piece);
        } else {
            environment.waitUntil(HUGE_VAL, [&] { return lane.isReady() || lane.backlog(); });
        }
    }
    lane.setAwaited(false);
    return lane.isReady();
}

void Voice::release() {
    history_->release();
    const WorkerPool* woken = nullptr;
    for (const auto& lane : pooledLanes_)
        if (WorkerPool& pool = poolOf(*lane); &pool != woken && lane->isNeglected() && isWorthWaking(*lane)) {
            pool.wake();
            woken = &pool;
        }
}

void Voice::retire() {
    Errands& keeper = parts_.environment->keeper; // This voice may be gone right after the next line.
    retired_ = true;
    keeper.ring();
}

bool Voice::isSettled() const {
    return std::ranges::all_of(pooledLanes_, [](const auto& lane) { return lane->isSettled(); });
}

std::string_view Voice::trouble() const {
    for (const auto& lane : pooledLanes_)
        if (const std::string* failure = lane->failure())
            return *failure;
    const char* trouble = trouble_;
    return trouble == nullptr ? "" : trouble;
}

std::size_t Voice::hostBytes() const {
    std::size_t bytes = history_->bytes();
    for (const auto& lane : lanes_)
        bytes += lane->ringBytes() + (lane->runner() == Runner::device ? 0 : lane->runnerBytes());
    return bytes;
}

std::size_t Voice::deviceBytes() const {
    std::size_t bytes = 0;
    for (const auto& lane : lanes_)
        bytes += lane->runner() == Runner::device ? lane->runnerBytes() : 0;
    return bytes;
}

} // namespace longtail
