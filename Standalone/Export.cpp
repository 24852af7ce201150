#include "Standalone/Export.h"

#include "Core/Buffer.h"
#include "Dsp/Levels.h"
#include "Render/Renderer.h"
#include "Response/Layout.h"
#include "Response/Transform.h"

#include <algorithm>

namespace longtail {

namespace fs = std::filesystem;

namespace {

/// A response from saved state has forgotten its files, and they must not be written over.
StoredResponse responseOf(const Status& status) {
    if (!status.stored)
        throw Error("there is no response to export with: load one first");
    StoredResponse stored = *status.stored;
    stored.files.insert(stored.files.end(), status.source.files.begin(), status.source.files.end());
    return stored;
}

/// Empty where the matrix has no path.
std::vector<Taps> channelsOf(const Response& response) {
    const std::vector<Path> paths = mergePaths(response.paths());
    const bool parallel =
        response.inputs() == response.outputs() &&
        std::ranges::all_of(paths, [](const Path& path) { return path.input == path.output; });
    std::vector<Taps> channels(response.outputs() * (parallel ? 1 : response.inputs()));
    for (const Path& path : paths)
        channels[(parallel ? 0 : path.input * response.outputs()) + path.output] = path.taps;
    return channels;
}

} // namespace

RenderReport exportRecording(const fs::path& recording, const Status& status, const Settings& settings,
                             const fs::path& output, const Progress& progress) {
    // The window plays on when the device that it was set to is absent, and so must this.
    const bool cpuOnly = status.device.choice.kind == DeviceChoice::Kind::cpu;
    return render(recording, responseOf(status), output,
                  {.layout = status.source.layout,
                   .channel = status.source.channel,
                   .settings = Settings(settings).set(Setting::bypass, 0),
                   .device = cpuOnly ? status.device.choice : DeviceChoice{},
                   .existing = Existing::replace},
                  progress);
}

void exportResponse(const Status& status, const Settings& settings, const fs::path& output,
                    const Progress& progress) {
    const StoredResponse stored = responseOf(status);
    requireOutput({}, stored, output, {.existing = Existing::replace});
    const ResponseSource& source = status.source;
    const double rateHz = stored.sampleRateHz > 0 ? stored.sampleRateHz : status.format.sampleRateHz;
    const FitOptions options{.inputs = source.channel ? 1 : naturalInputs(stored, source.layout),
                             .sampleRateHz = rateHz,
                             .layout = source.layout,
                             .channel = source.channel};
    const Response response = Shaper(stored, options).shape(settings).response;
    const std::vector<Taps> channels = channelsOf(response);
    const AudioInfo info{.channels = channels.size(), .sampleRateHz = rateHz, .frames = response.frames()};
    const OutputFormat format = outputFormatFor(output, {});
    const auto overs = [](const Taps& taps) { return taps && peak(*taps) > 1; };
    if (format.samples != SampleFormat::f32 && std::ranges::any_of(channels, overs))
        throw Error("the response passes full scale, which " + toUtf8(output) +
                    " cannot hold: export it as WAV");

    OutputFile file(output, Existing::replace);
    const std::unique_ptr<AudioWriter> writer = createAudio(file.file(), format, info);
    Buffer block(channels.size(), 4096);
    for (std::size_t first = 0; first < response.frames(); first += block.frames()) {
        if (progress && !progress(first, response.frames()))
            throw Cancelled();
        clear(block.view());
        for (std::size_t channel = 0; channel < channels.size(); ++channel)
            if (const Taps& taps = channels[channel]; taps && first < taps->size())
                std::copy_n(taps->data() + first, std::min(block.frames(), taps->size() - first),
                            block[channel].data());
        writer->write(block.view().slice(0, std::min(block.frames(), response.frames() - first)));
    }
    writer->finish();
    file.commit();
}

} // namespace longtail
