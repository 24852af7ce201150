// The planner: pure functions that search the cost model for the cheapest way to cut a response into stages.
#pragma once

#include "Plan/Costs.h"

#include <cstdint>
#include <optional>

namespace longtail {

/// Calls of at most `blockFrames`, in real time.
struct LiveUse {
    std::size_t blockFrames = 0;
    std::size_t latencyFrames = 0;
    std::size_t workers = 1;
};

/// A whole file, as fast as possible.
struct OfflineUse {
    std::uint64_t inputFrames = 0;
    std::size_t threads = 1;
};

Plan planOnCpu(const Shape& shape, const LiveUse& use, const Costs& costs = {});
Plan planOnCpu(const Shape& shape, const OfflineUse& use, const Costs& costs = {});

/// The cheapest plan that gives the device a stage. None when the response ends before a device could
/// deliver, or when nothing of it fits the device's memory.
std::optional<Plan> planOnDevice(const Shape& shape, const LiveUse& use, const DeviceInfo& device,
                                 const Costs& costs = {});
std::optional<Plan> planOnDevice(const Shape& shape, const OfflineUse& use, const DeviceInfo& device,
                                 const Costs& costs = {});

/// Whether `auto` should prefer the device's plan.
bool devicePays(const Plan& onCpu, const Plan& onDevice, const LiveUse& use, const Shape& shape,
                const Costs& costs = {});
bool devicePays(const Plan& onCpu, const Plan& onDevice, const OfflineUse& use, const Shape& shape,
                const Costs& costs = {});

} // namespace longtail
