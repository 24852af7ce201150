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
    // A job on loan delivers the frames that it is given, so a device's stage starts at the first tap.
    const bool onDevice = runner == Runner::device;
    const std::size_t offset = onDevice ? 0 : shape.begin();
    std::vector<Stage> stages;
    for (std::size_t size = onDevice ? smallestDeviceSize : 64; size <= largestSize; size *= 2)
        for (std::size_t batch = 1; batch * size <= largestCall; batch *= batch == 1 ? 4 : 2)
            stages.push_back({.size = size,
                              .offset = offset,
                              .count = ceilDiv(shape.end() - offset, size),
                              .runner = runner,
                              .batch = batch,
                              .takesLoans = onDevice});
    return stages;
}

/// The time for the whole job, preparing included. The bus and the device work on different loads at once.
double secondsOnDevice(const Stage& stage, const Shape::Work& work, const JobCost& job, const Shape& shape,
                       const OfflineUse& use, const Costs& costs) {
    const double call = real(stage.size * stage.batch);
    const double preparing = work.partitions * real(stage.size) * sizeof(float) / costs.busBytesPerSecond;
    const double slower = std::max(job.busSeconds, job.deviceSeconds - job.busSeconds);
    // The conveyor takes three loads to fill and to empty.
    return preparing +
           (std::ceil(outputFrames(shape, use) / call) + 3) * (0.8 * slower + 0.2 * job.deviceSeconds);
}

double secondsOnCpu(const Stage& stage, const Shape::Work& work, double bytes, const Shape& shape,
                    const OfflineUse& use, const Costs& costs) {
    const double call = real(stage.size * stage.batch);
    const double preparing = work.partitions * real(stage.size) * 2 * costs.pointSeconds + bytes * 0.2e-9;
    const double threads = stage.runner == Runner::workers ? real(use.threads) : 1;
    // Each phase wakes the workers anew, and the last has only one piece for each output.
    const double lastPhase = call * costs.pointSeconds * std::max(0.0, 1 - work.outputs / threads);
    const double perCall = stage.jobSeconds / threads + lastPhase + costs.wakeSeconds * (threads > 1 ? 5 : 1);
    return preparing / std::sqrt(real(use.threads)) + std::ceil(outputFrames(shape, use) / call) * perCall;
}

/// Its spectra then fit the smallest buffer that OpenCL allows a device, and four loads the pinned memory.
bool isSmallLoad(const Stage& stage, const Shape::Work& work) {
    return real(stage.size * stage.batch) * std::max(work.allInputs, work.outputs) <= 1 << 24;
}

std::optional<Plan> cheapest(const Shape& shape, const OfflineUse& use, const DeviceInfo* device,
                             Costs costs) {
    costs.memoryBytesPerSecond =
        std::min(costs.memoryBytesPerSecond, costs.sharedBytesPerSecond / real(use.threads));
    const bool onDevice = device != nullptr;
    std::optional<Plan> best;
    for (Stage stage : candidates(shape, onDevice ? Runner::device : Runner::caller)) {
        const Shape::Work work = shape.workOf(stage.size, stage.offset, stage.count);
        const JobCost job =
            onDevice ? deviceJobCost(stage, work, *device, costs) : cpuJobCost(stage, work, 0, costs);
        stage.jobSeconds = onDevice ? job.deviceSeconds : job.cpuSeconds;
        if (!onDevice && use.threads > 1 && job.cpuSeconds > costs.sharedJobSeconds)
            stage.runner = Runner::workers;

        const double seconds = onDevice ? secondsOnDevice(stage, work, job, shape, use, costs)
                                        : secondsOnCpu(stage, work, job.bytes, shape, use, costs);
        if ((best && seconds >= best->totalSeconds) ||
            (onDevice && !(fits(job.bytes, *device) && isSmallLoad(stage, work))))
            continue;
        const std::size_t call = stage.size * stage.batch;
        const double callSeconds = real(call) / shape.sampleRateHz();
        best = Plan{{stage},
                    call,
                    0,
                    job.cpuSeconds / callSeconds,
                    job.deviceSeconds / callSeconds,
                    onDevice ? 0 : job.bytes,
                    seconds};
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
    // In place, as a render calls it, every sample is copied twice each way. Cores share their memory.
    const double threads = real(use.threads);
    const double copying =
        2 * onDevice.cpuLoad * outputFrames(shape, use) / shape.sampleRateHz() / std::sqrt(threads);
    return costs.deviceOpenSeconds + onDevice.totalSeconds + copying < onCpu.totalSeconds;
}

} // namespace longtail
