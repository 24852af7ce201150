// The interface through which the engine runs stages on a back end, the CPU's or a device's.
//
// Block j of a stage is the input from frame j × size on. Its result takes the same frames of the stage's own
// output; the engine adds the delay of offset and latency as it mixes. Input and output are rings of a whole
// number of blocks, in which frame f lies at f modulo their length.
#pragma once

#include "Core/Channels.h"
#include "Plan/DeviceInfo.h"
#include "Plan/Loan.h"
#include "Plan/Partitions.h"

#include <array>
#include <cstdint>
#include <memory>

namespace longtail {

/// A place on the engine's timeline, or a count of blocks along it.
using Frame = std::int64_t;

/// Consecutive blocks of one stage: at most its batch, unless they are on loan.
struct Job {
    Frame firstBlock = 0;
    std::size_t blocks = 1;
    std::size_t lastFrames = 0; ///< The input that the last block has. If short, the next job takes it again.
    bool restart = false;       ///< All before the first block was silence: forget earlier jobs.
    bool audible = true;        ///< False while priming: remember the input and compute no output.
    ConstChannels input;
    Channels output;
    Loan* loan = nullptr; ///< If set, `input` and `output` are no rings: they hold just this job's frames.

    std::size_t frames(std::size_t size) const { return (blocks - 1) * size + lastFrames; }
    void setFrames(std::size_t count, std::size_t size) {
        blocks = (count + size - 1) / size;
        lastFrames = (count - 1) % size + 1;
    }

    /// Where one of this job's blocks lies in the input or the output.
    template <typename Sample>
    ChannelView<Sample> blockOf(ChannelView<Sample> audio, std::size_t block, std::size_t size) const {
        if (loan != nullptr)
            return audio.slice(block * size, block + 1 == blocks ? lastFrames : size);
        return audio.slice((static_cast<std::size_t>(firstBlock) + block) * size % audio.frames(), size);
    }
};

/// A job passes through these in turn. The pieces of one phase may run at once, on different threads.
enum class Phase { forward, multiply, inverse };
using PieceCounts = std::array<std::size_t, 3>;

/// One stage with its spectra, ready to run one job after another.
class StageRunner {
public:
    virtual ~StageRunner() = default;

    virtual PieceCounts pieces() const = 0;

    /// On the CPU it is safe on the audio thread. On a device it waits for the device, and throws if that
    /// fails.
    virtual void run(const Job& job, Phase phase, std::size_t piece) = 0;

    /// The memory held, on the host or on the device.
    virtual std::size_t bytes() const = 0;
};

/// Runs all pieces of a job on the calling thread.
inline void runWhole(StageRunner& runner, const Job& job) {
    const PieceCounts pieces = runner.pieces();
    for (std::size_t phase = 0; phase < pieces.size(); ++phase)
        for (std::size_t piece = 0; piece < pieces[phase]; ++piece)
            runner.run(job, static_cast<Phase>(phase), piece);
}

/// What a device spends its time on. Partitions count too, as they are uploaded and transformed.
enum class Activity { upload, transform, multiply, inverse, download };
using ActivitySeconds = std::array<double, 5>;

class Device {
public:
    virtual ~Device() = default;

    /// Takes all of a response's device stages together, so that they can share their input. The runners are
    /// then used by one thread at a time, while another may prepare more, and each may copy on up to
    /// `threads` threads. Throws when the device fails.
    virtual std::vector<std::shared_ptr<StageRunner>>
    prepare(const Response& response, std::span<const Partitions> stages, std::size_t threads) = 0;

    /// Host memory that the bus reaches directly, not cleared. Empty if there is none to be had.
    virtual std::shared_ptr<float> pin(std::size_t /*floats*/) { return nullptr; }

    /// For benchmarks. Stages prepared while timing is on have their commands timed by the device's own
    /// clock.
    virtual void setTiming(bool /*on*/) {}
    /// Since the last call. No job may be running.
    virtual ActivitySeconds takeTimes() { return {}; }
};

/// A source of devices: the OpenCL module, or a test's stand-in. Any call may be slow, hang or throw.
class DeviceDriver {
public:
    virtual ~DeviceDriver() = default;
    virtual std::vector<DeviceInfo> list() = 0;
    virtual std::shared_ptr<Device> open(std::size_t index) = 0;

    /// What to tell a user whose list holds no GPU.
    virtual std::string advice() = 0;
};

/// The module's one export, `longtailDriver`.
using DriverFactory = DeviceDriver*();

} // namespace longtail
