#include "Plan/Planner.h"
#include "Plan/Planning.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <unordered_map>

namespace longtail {
namespace {

constexpr std::size_t smallestSize = 16;
constexpr std::size_t largestLiveSize = 65536;

/// Walks every chain of stages of growing size, giving each stage just enough partitions that the next can
/// meet its deadline, and keeps the chain with the lowest score.
class LiveSearch {
public:
    LiveSearch(const Shape& shape, const LiveUse& use, const DeviceInfo* device, const Costs& costs)
        : shape_(shape), use_(use), device_(device), costs_(costs),
          callShare_(costs.callShare * (1 + std::min(1.5, shape.workOf(shape.end(), 0, 1).terms / 128))) {
        for (const Runner runner : {Runner::caller, Runner::workers})
            for (std::size_t size = smallestSize; size <= largestLiveSize; size *= 2)
                kinds_.push_back({.size = size, .runner = runner});
        for (std::size_t size = smallestDeviceSize; device != nullptr && size <= largestLiveSize; size *= 2)
            kinds_.push_back({.size = size, .runner = Runner::device});
        for (Stage& kind : kinds_)
            kind.batch = use.blockFrames >= 4 * kind.size ? 4 : 1; // Fewer than a tile gain nothing.
    }

    std::optional<Plan> run() {
        search(false);
        if (bestCallSeconds_ > callShare_ * blockSeconds())
            search(true);
        return best_;
    }

private:
    struct Totals {
        double cpuLoad = 0, deviceLoad = 0;
        double callSeconds = 0;                      // When every stage of the caller's falls due at once.
        double workerDensity = 0, deviceDensity = 0; // Each job's time over the time that it has, summed.
        double hostBytes = 0, deviceBytes = 0;
    };

    void search(bool tight) {
        tight_ = tight;
        for (slackEighths_ = 8; slackEighths_ > 0; slackEighths_ /= 2) {
            scoreAt_.clear();
            for (std::size_t kind = 0; kind < kinds_.size(); ++kind)
                if (kinds_[kind].runner == Runner::caller || earliestOffset(kinds_[kind]) <= shape_.begin())
                    extend(kind, shape_.begin(), {});
        }
    }

    std::size_t frames(double seconds) const {
        return static_cast<std::size_t>(seconds * shape_.sampleRateHz());
    }
    double blockSeconds() const { return real(use_.blockFrames) / shape_.sampleRateHz(); }

    /// A block's result is due `offset + latency − size` frames after its input is complete. Another thread
    /// has that, less the call in which the input arrives. A tight plan counts on the gap between two calls.
    std::size_t earliestOffset(const Stage& kind) const {
        std::size_t needed = kind.size;
        if (kind.runner != Runner::caller) {
            const double least = kind.runner == Runner::device ? costs_.deviceSlackSeconds
                                 : tight_                      ? 0
                                                               : costs_.workerSlackSeconds;
            const std::size_t share = kind.size > use_.blockFrames ? kind.size * slackEighths_ / 8 : 0;
            needed += use_.blockFrames + std::max(frames(least), share);
        }
        return needed - std::min(needed, use_.latencyFrames);
    }

    double score(const Totals& totals) const {
        const auto excess = [](double value, double limit) { return std::max(0.0, value - limit); };
        return totals.cpuLoad * (tight_ ? 1.05 : 1) + 0.02 * totals.deviceLoad + 3e-11 * totals.hostBytes +
               2 * excess(totals.callSeconds / blockSeconds(), callShare_) +
               0.2 * excess(totals.workerDensity, 0.5 * real(use_.workers)) +
               excess(totals.deviceDensity, 0.5);
    }

    /// Adds the stage's costs to the totals, and notes in it how long a job takes.
    Totals with(Totals totals, Stage& stage) const {
        const Shape::Work work = shape_.workOf(stage.size, stage.offset, stage.count);
        const bool onDevice = stage.runner == Runner::device;
        const JobCost job = onDevice ? deviceJobCost(stage, work, *device_, costs_)
                                     : cpuJobCost(stage, work, totals.hostBytes, costs_);
        stage.jobSeconds = onDevice ? job.deviceSeconds : job.cpuSeconds;
        (onDevice ? totals.deviceBytes : totals.hostBytes) += job.bytes;

        // A stage whose result is due before its block is complete runs on every block that a call touches.
        const std::size_t delay = stage.offset + use_.latencyFrames;
        const std::size_t block = use_.blockFrames;
        const std::size_t again = delay < stage.size ? stage.size - std::gcd(block, stage.size) : 0;
        const double jobsPerCall = real(block + again) / real(stage.size * stage.batch);
        const double wake = stage.runner == Runner::workers && work.terms > 0 ? costs_.wakeSeconds : 0;
        totals.cpuLoad += jobsPerCall * (job.cpuSeconds + wake) / blockSeconds();
        totals.deviceLoad += jobsPerCall * job.deviceSeconds / blockSeconds();

        const double jobs = std::ceil(jobsPerCall);
        if (stage.runner == Runner::caller)
            totals.callSeconds += jobs * cpuJobCost(stage, work, HUGE_VAL, costs_).cpuSeconds;
        else
            (onDevice ? totals.deviceDensity : totals.workerDensity) +=
                jobs * stage.jobSeconds * shape_.sampleRateHz() / real(delay - stage.size);
        return totals;
    }

    bool promising(const Totals& totals) const {
        return score(totals) < bestScore_ && (device_ == nullptr || fits(totals.deviceBytes, *device_));
    }

    void extend(std::size_t kind, std::size_t offset, const Totals& before) {
        // Many chains lead to the same place, and only the cheapest is worth following further.
        double& reached = scoreAt_.try_emplace(offset * kinds_.size() + kind, HUGE_VAL).first->second;
        if (score(before) >= reached)
            return;
        reached = score(before);

        Stage stage = kinds_[kind];
        stage.offset = offset;
        stage.count = ceilDiv(shape_.end() - offset, stage.size);
        if (const Totals totals = with(before, stage);
            promising(totals) && (device_ == nullptr || stage.runner == Runner::device)) {
            bestScore_ = score(totals);
            bestCallSeconds_ = totals.callSeconds;
            best_ = Plan{chain_,         use_.blockFrames,  use_.latencyFrames,
                         totals.cpuLoad, totals.deviceLoad, totals.hostBytes};
            best_->stages.push_back(stage);
        }
        for (std::size_t next = kind + 1; next < kinds_.size(); ++next) {
            stage.count = ceilDiv(std::max(earliestOffset(kinds_[next]), offset + 1) - offset, stage.size);
            if (kinds_[next].size < stage.size || stage.end() >= shape_.end())
                continue;
            if (const Totals totals = with(before, stage); promising(totals)) {
                chain_.push_back(stage);
                extend(next, stage.end(), totals);
                chain_.pop_back();
            }
        }
    }

    const Shape& shape_;
    LiveUse use_;
    const DeviceInfo* device_;
    const Costs& costs_;
    double callShare_;
    std::vector<Stage> kinds_;
    bool tight_ = false;
    std::size_t slackEighths_ = 8;
    std::vector<Stage> chain_;
    std::optional<Plan> best_;
    double bestScore_ = HUGE_VAL;
    double bestCallSeconds_ = 0;
    std::unordered_map<std::size_t, double> scoreAt_;
};

} // namespace

Plan planOnCpu(const Shape& shape, const LiveUse& use, const Costs& costs) {
    if (shape.begin() == shape.end())
        return {{}, use.blockFrames, use.latencyFrames};
    return LiveSearch(shape, use, nullptr, costs).run().value();
}

std::optional<Plan> planOnDevice(const Shape& shape, const LiveUse& use, const DeviceInfo& device,
                                 const Costs& costs) {
    return shape.begin() == shape.end() ? std::nullopt : LiveSearch(shape, use, &device, costs).run();
}

bool devicePays(const Plan& onCpu, const Plan& onDevice, const LiveUse& /*use*/, const Shape& /*shape*/,
                const Costs& costs) {
    return onDevice.deviceLoad < 0.7 &&
           onDevice.cpuLoad < std::min(0.75 * onCpu.cpuLoad, onCpu.cpuLoad - costs.leastDeviceSaving);
}

} // namespace longtail
