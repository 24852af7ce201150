// The planner's cost model. Its figures are fixed, never measured at run time, so that a plan does not depend
// on timing. They describe a server core with AVX2, and need only be right in proportion.
#pragma once

#include "Plan/DeviceInfo.h"
#include "Plan/Plan.h"
#include "Plan/Shape.h"

namespace longtail {

struct Costs {
    double pointSeconds = 0.95e-9; ///< One point of a transform that fits the first cache, with its passes.
    double termSeconds = 0.11e-9;  ///< One bin of one product, from the first cache.
    double jobSeconds = 50e-9;     ///< Starting a job and mixing its result in.
    double wakeSeconds = 20e-6;    ///< Waking a worker.
    double sharedJobSeconds = 400e-6; ///< A caller that may wait is done with a shorter job sooner by itself.
    double secondCacheBytes = 0.4e6;
    double lastCacheBytes = 12e6;
    double secondCacheBytesPerSecond = 70e9;
    double lastCacheBytesPerSecond = 45e9;
    double memoryBytesPerSecond = 18e9;
    double sharedBytesPerSecond = 80e9; ///< From memory, for all cores together.

    double deviceOpenSeconds = 0.6;    ///< The driver, a context, and programs that it has compiled before.
    double deviceJobSeconds = 60e-6;   ///< The host's time to launch a job, sleep and collect it.
    double copyBytesPerSecond = 8e9;   ///< One core, to and from pinned memory.
    double busBytesPerSecond = 35e9;   ///< Each way at once.
    double deviceSlackSeconds = 0.010; ///< A GPU that also draws a desktop stalls for milliseconds.
    double leastDeviceSaving = 0.02;   ///< A sliver of a core is no reason to keep a GPU awake.
    double workerSlackSeconds = 0.003;

    /// The share of a block's period that the caller's stages should take with cold caches, as they are after
    /// a sleep. A large matrix, which has the machine to itself, gets up to two and a half times as much.
    double callShare = 0.04;
};

struct JobCost {
    double cpuSeconds = 0;
    double deviceSeconds = 0;
    double busSeconds = 0; ///< The longer of the ways up and down, which is part of `deviceSeconds`.
    double bytes = 0;      ///< The memory that the stage holds, on the host or the device.
};

/// One job of `stage.batch` blocks on the CPU. `hotterBytes` is the memory of stages that run more often, and
/// so have first claim on the caches.
JobCost cpuJobCost(const Stage& stage, const Shape::Work& work, double hotterBytes, const Costs& costs);

JobCost deviceJobCost(const Stage& stage, Shape::Work work, const DeviceInfo& device, const Costs& costs);

} // namespace longtail
