// The engine's front door: audio in, audio convolved with a response out.
#pragma once

#include "Core/Channels.h"
#include "Engine/Devices.h"
#include "Plan/Plan.h"
#include "Response/Response.h"

#include <cstdint>
#include <memory>
#include <string>

namespace longtail {

struct Environment;

/// For playing along with a host or a sound card.
struct LiveOptions {
    std::size_t blockFrames = 512; ///< The longest call to expect. Any length works.
    std::size_t latencyFrames = 0; ///< Delays the output by exactly this much, and buys a cheaper plan.
    std::size_t historyFrames = 0; ///< Input to remember for a longer response that may come later.
    DeviceChoice device;
    std::size_t threads = 0; ///< 0 is one for each core.
    std::shared_ptr<Environment>
        environment; ///< Empty but in tests: the process's clock, threads and devices.
};

/// For files: the highest throughput, from long calls. The output is not delayed.
struct OfflineOptions {
    std::uint64_t inputFrames =
        0; ///< Roughly how much input will come, which decides what pays; 0 if unknown.
    DeviceChoice device;
    std::size_t threads = 0;
    std::shared_ptr<Environment> environment;
};

enum class Pace {
    live,   ///< Never waits. What a worker or the device has not finished in time is left out and counted.
    offline ///< Waits for workers, the device and any pending change of response. Nothing is left out.
};

struct Statistics {
    double load = 0;              ///< The recent share of real time that calls to `process` took.
    double worstCallSeconds = 0;  ///< The longest call to `process`.
    std::uint64_t latePieces = 0; ///< Blocks of a stage that were left out, whole or in part.
    std::uint64_t lateCalls = 0;  ///< Calls to `process` whose output lacks such a block.
    std::size_t hostBytes = 0;    ///< Spectra and buffers, beside the response's own taps.
    std::size_t deviceBytes = 0;
};

/// Where the response that is now playing runs.
struct Placement {
    Plan plan;
    std::string device;      ///< The name of the device that runs the `Runner::device` stages, if any.
    std::string reason;      ///< In plain words, why a device is or is not in use.
    bool overloaded = false; ///< The CPU alone cannot carry this response, and no device helps.
};

/// One thread at a time, "the audio thread", calls `process` and `reset`. Other threads may call the rest
/// meanwhile. Trouble with a device never throws: the CPU takes over, and `placement` says why.
class Convolver {
public:
    /// Plays on the CPU at once, and hands stages to a device when that is ready. Only a response that the
    /// CPU cannot carry waits here for the device. Throws Error when the response does not fit in memory.
    Convolver(Response response, const LiveOptions& options);

    /// Waits for its device, so that the same job always gives the same bits. Always runs at `Pace::offline`.
    Convolver(Response response, const OfflineOptions& options);

    /// Does not wait for a device that hangs.
    ~Convolver();
    Convolver(Convolver&&) noexcept;
    Convolver& operator=(Convolver&&) noexcept;

    /// Audio thread. At `Pace::live` it never allocates, locks, waits or calls OpenCL.
    /// The views have the response's channel counts and any equal length, and may be the same memory.
    /// NaN and infinity in the input count as silence.
    void process(ConstChannels input, Channels output, Pace pace = Pace::live);

    /// Audio thread. Wait-free. Forgets all input.
    void reset();

    /// Not the audio thread. Returns at once: the response is prepared in the background, primed with the
    /// input so far and faded in over `crossfadeSeconds`, or without a fade if nothing is sounding. Of
    /// several in quick succession the last wins. Throws Error if its channel counts or rate differ, or it is
    /// too large.
    void setResponse(Response response);

    /// Not the audio thread. Waits until the background has nothing left to do for the input so far:
    /// responses and devices are prepared, for the next `process` to take up. False when the time ran out
    /// first.
    bool settle(double timeoutSeconds);

    /// The call length that runs fastest.
    std::size_t blockFrames() const;

    /// Any thread. Wait-free.
    Statistics statistics() const;

    /// Not the audio thread.
    Placement placement() const;

    static constexpr double crossfadeSeconds = 0.05;

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// The plan that a convolver with these options starts with on the CPU. Prepares nothing.
Plan cpuPlan(const Response& response, const LiveOptions& options);
Plan cpuPlan(const Response& response, const OfflineOptions& options);

} // namespace longtail
