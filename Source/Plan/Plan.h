// How a response is cut into stages, and who runs each.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace longtail {

/// Every stage's size is a power of two up to this.
constexpr std::size_t largestSize = std::size_t{1} << 17;

/// No plan's `blockFrames` is longer.
constexpr std::size_t largestCall = std::size_t{1} << 20;

enum class Runner {
    caller,  ///< The thread that calls the convolver.
    workers, ///< The process's pool of CPU threads.
    device   ///< An OpenCL device.
};

/// `count` partitions of `size` taps each, the first of which starts at tap `offset`.
struct Stage {
    std::size_t size = 0;
    std::size_t offset = 0;
    std::size_t count = 0;
    Runner runner = Runner::caller;
    std::size_t batch = 1;   ///< The most blocks that one job takes.
    double jobSeconds = 0;   ///< The cost model's estimate for one job.
    bool takesLoans = false; ///< Offline on a device: a whole call may be one job. See `Loan`.

    std::size_t end() const { return offset + size * count; }
};

struct Plan {
    std::vector<Stage> stages;   ///< In the order of their offsets.
    std::size_t blockFrames = 0; ///< The engine takes longer calls in steps of this length.
    std::size_t latencyFrames = 0;
    double cpuLoad = 0;      ///< Estimated CPU seconds for a second of audio, over all threads.
    double deviceLoad = 0;   ///< The same on the device.
    double hostBytes = 0;    ///< Estimated memory for the stages on the CPU.
    double totalSeconds = 0; ///< Offline: the estimate for the whole job, preparing included.

    bool usesDevice() const { return !stages.empty() && stages.back().runner == Runner::device; }
};

constexpr std::string_view name(Runner runner) {
    return runner == Runner::caller ? "caller" : runner == Runner::workers ? "workers" : "device";
}

/// Partitions × size, by runner: `caller 8×64 9×512, workers 14×4096`.
std::string toString(const Plan& plan);

} // namespace longtail
