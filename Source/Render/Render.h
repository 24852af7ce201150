// From a file or a pipe, through a response, to a file or a pipe, in constant memory.
#pragma once

#include "Core/Error.h"
#include "Core/Machine.h"
#include "Effect/Settings.h"
#include "Engine/Devices.h"
#include "Files/AudioWriter.h"
#include "Files/OutputFile.h"
#include "Response/StoredResponse.h"

#include <functional>

namespace longtail {

enum class Tail {
    keep, ///< The output runs on until the response has ended.
    cut   ///< It is as long as the input.
};

struct RenderOptions {
    Layout layout = Layout::automatic;
    std::optional<std::size_t> channel; ///< Use this channel of the response alone, counted from 0.
    Settings settings;
    DeviceChoice device;
    std::size_t threads = 0;            ///< 0 is one for each core.
    std::size_t blockFrames = 0;        ///< Unless 0, run the live engine in calls of this length.
    std::optional<SampleFormat> format; ///< Empty is float where the container has it, else 24-bit.
    std::optional<double> peakDb;       ///< Bring the output's peak to this level.
    Tail tail = Tail::keep;
    Existing existing = Existing::refuse;

    std::size_t threadCount() const { return threads == 0 ? coreCount() : threads; }
};

struct RenderReport {
    LayoutChoice layout;
    std::size_t inputs = 0;
    std::size_t outputs = 0;
    double sampleRateHz = 0;
    double responseRateHz = 0; ///< The rate that it was resampled from, else 0.
    std::uint64_t frames = 0;
    SampleFormat format = SampleFormat::f32;
    double responseGainDb = 0; ///< What normalising did.
    double outputGainDb = 0;   ///< What reaching `peakDb`, or keeping an integer output from clipping, did.
    double peakDb = 0;         ///< Of the output as written.
    std::string device;        ///< `CPU`, or the name of an OpenCL device.
    double seconds = 0;        ///< On the clock.
    std::vector<std::string> warnings;
};

/// Hears how many frames are done, of how many if that is known. The count starts again when an output is
/// rendered twice to set its level. Returns false to cancel.
using Progress = std::function<bool(std::uint64_t doneFrames, std::optional<std::uint64_t> totalFrames)>;

class Cancelled : public Error {
public:
    Cancelled() : Error("cancelled") {}
};

/// `-` is standard input or output. `progress` is called on the calling thread.
/// Throws Error or Cancelled, and then leaves no output file and harms none.
RenderReport render(const std::filesystem::path& input, const StoredResponse& response,
                    const std::filesystem::path& output, const RenderOptions& options = {},
                    const Progress& progress = {});

} // namespace longtail
