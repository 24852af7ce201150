// Offline, one stage takes the whole response, and each call is one job.
#include "Plan/Planner.h"
#include "Plan/Planning.h"

#include <algorithm>
#include <cmath>

namespace longtail {
namespace {

/// An input of unknown length is taken to be a song's.
double outputFrames(const Shape& shape, const OfflineUse& use) {
    const double input =
        use.inputFrames > 0 ? static_cast<double>(use.inputFrames) : 300 * shape.sampleRateHz();
    return input + real(shape.end());
}

/// Every size and batch, for this runner.
std::vector<Stage> candidates(const Shape& shape, Runner runner) {
    std::vector<Stage> stages;
    for (std::size_t size = 64; size <= largestSize; size *= 2)
        for (std::size_t batch = 1; batch * size <= largestCall; batch *= batch == 1 ? 4 : 2)
            if (runner != Runner::device || std::ranges::count(deviceSizes, size) > 0)
                stages.push_back(
                    {size, shape.begin(), ceilDiv(shape.end() - shape.begin(), size), runner, batch});
    return stages;
}

/// The time for the whole job, preparing included.
double totalSeconds(const Stage& stage, const Shape::Work& work, double bytes, const Shape& shape,
                    const OfflineUse& use, const Costs& costs) {
    const double call = real(stage.size * stage.batch);
    const double preparing = work.partitions * real(stage.size) * 2 * costs.pointSeconds + bytes * 0.2e-9;
    const double threads = stage.runner == Runner::workers ? real(use.threads) : 1;
    // Each phase wakes the workers anew, and the last has only one piece for each output.
    const double lastPhase = call * costs.pointSeconds * std::max(0.0, 1 - work.outputs / threads);
    const double perCall = stage.jobSeconds / threads + lastPhase + costs.wakeSeconds * (threads > 1 ? 5 : 1);
    return preparing / std::sqrt(real(use.threads)) + std::ceil(outputFrames(shape, use) / call) * perCall;
}

std::optional<Plan> cheapest(const Shape& shape, const OfflineUse& use, const DeviceInfo* device,
                             Costs costs) {
    costs.memoryBytesPerSecond =
        std::min(costs.memoryBytesPerSecond, costs.sharedBytesPerSecond / real(use.threads));
    const bool onDevice = device != nullptr;
    std::optional<Plan> best;
    double bestSeconds = HUGE_VAL;
    for (Stage stage : candidates(shape, onDevice ? Runner::device : Runner::caller)) {
        const Shape::Work work = shape.workOf(stage.size, stage.offset, stage.count);
        const JobCost job =
            onDevice ? deviceJobCost(stage, work, *device, costs) : cpuJobCost(stage, work, 0, costs);
        stage.jobSeconds = onDevice ? job.deviceSeconds : job.cpuSeconds;
        if (!onDevice && use.threads > 1 && job.cpuSeconds > costs.sharedJobSeconds)
            stage.runner = Runner::workers;

        const double seconds = totalSeconds(stage, work, job.bytes, shape, use, costs);
        if (seconds >= bestSeconds || (onDevice && !fits(job.bytes, *device)))
            continue;
        const std::size_t call = stage.size * stage.batch;
        const double callSeconds = real(call) / shape.sampleRateHz();
        bestSeconds = seconds;
        best = Plan{{stage},
                    call,
                    0,
                    job.cpuSeconds / callSeconds,
                    job.deviceSeconds / callSeconds,
                    onDevice ? 0 : job.bytes};
    }
    return best;
}

} // namespace

Plan planOnCpu(const Shape& shape, const OfflineUse& use, const Costs& costs) {
    return cheapest(shape, use, nullptr, costs).value();
}

std::optional<Plan> planOnDevice(const Shape& shape, const OfflineUse& use, const DeviceInfo& device,
                                 const Costs& costs) {
    return shape.begin() == shape.end() ? std::nullopt : cheapest(shape, use, &device, costs);
}

bool devicePays(const Plan& onCpu, const Plan& onDevice, const OfflineUse& use, const Shape& shape,
                const Costs& costs) {
    const double audioSeconds = outputFrames(shape, use) / shape.sampleRateHz();
    const double speedUp = std::pow(real(use.threads), 0.8); // Cores share their memory.
    return costs.deviceOpenSeconds + audioSeconds * onDevice.deviceLoad <
           audioSeconds * onCpu.cpuLoad / speedUp;
}

} // namespace longtail
