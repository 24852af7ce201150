// The measurements. Each checks every output, throws Error if one is wrong, and adds its rows to the table.
#pragma once

#include "Engine/Convolver.h"
#include "Table.h"
#include "Workload.h"

namespace longtail::bench {

struct Settings {
    DeviceChoice device{DeviceChoice::Kind::cpu};

    std::size_t runs = 3;
    std::size_t threads = 0; ///< Flat out and offline.
    bool peers = true;
};

inline std::string describe(const Placement& placement) {
    std::string text = toString(placement.plan);
    if (!placement.plan.stages.empty() && placement.plan.stages.back().batch > 1)
        text += ", " + std::to_string(placement.plan.stages.back().batch) + " blocks at once";
    return placement.device.empty() ? text : text + " on " + placement.device;
}

/// CPU time over all threads, on the live plan, called as fast as it goes with nothing dropped.
void measureFlatOut(const Workload& work, const Settings& settings, Table& table);

/// The planner's choice beside the plans that other cost models choose, flat out.
void measurePlans(const Workload& work, const Settings& settings, Table& table);

/// In real time, beside an empty loop that shows the machine's own stalls.
void measurePaced(const Workload& work, const Settings& settings, Table& table);

/// From memory to memory, preparing the response included. On a device, also pinned, and beside PyTorch.
void measureOffline(const Workload& work, const Settings& settings, Table& table);

/// Where the device's time goes, by its own clock: live, flat out, and for a whole offline job.
void measurePhases(const Workload& work, const Settings& settings, Table& table);

/// `longtail render` from start to exit on the CPU, the device and `auto`, beside `cp` and fconvolver.
void measureRender(const Workload& work, const Settings& settings, Table& table);

/// The command line beside ffmpeg, from start to exit.
void measureFileJobs(const Settings& settings, Table& table);

} // namespace longtail::bench
