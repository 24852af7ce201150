// The measurements. Each checks every output, throws Error if one is wrong, and adds its rows to the table.
#pragma once

#include "Engine/Devices.h"
#include "Table.h"
#include "Workload.h"

namespace longtail::bench {

struct Settings {
    DeviceChoice device{DeviceChoice::Kind::cpu};
    double seconds = 60; ///< Of audio, in a paced or offline run.
    std::size_t runs = 3;
    std::size_t threads = 0; ///< Flat out and offline.
    bool peers = true;
};

/// CPU time over all threads, on the live plan, called as fast as it goes with nothing dropped.
void measureFlatOut(const Workload& work, const Settings& settings, Table& table);

/// The planner's choice beside the plans that other cost models choose, flat out.
void measurePlans(const Workload& work, const Settings& settings, Table& table);

/// In real time, beside an empty loop that shows the machine's own stalls.
void measurePaced(const Workload& work, const Settings& settings, Table& table);

/// From memory to memory, preparing the response included.
void measureOffline(const Workload& work, const Settings& settings, Table& table);

/// The command line beside ffmpeg, from start to exit.
void measureFileJobs(const Settings& settings, Table& table);

} // namespace longtail::bench
