#include "Render/Renderer.h"

#include "Core/Machine.h"
#include "Render/Pump.h"
#include "Response/Levels.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace longtail {
namespace {

namespace fs = std::filesystem;

/// Full scale, and the engine's rounding on a sample that stands exactly there.
constexpr float fullScale = 1 + 0x1p-20F;
constexpr float noCeiling = HUGE_VALF;

Effect makeEffect(const Response& response, const RenderOptions& options, std::uint64_t usualFrames) {
    if (options.blockFrames == 0)
        return {
            response, options.settings,
            OfflineOptions{.inputFrames = usualFrames, .device = options.device, .threads = options.threads}};
    Effect effect(response, options.settings,
                  LiveOptions{.blockFrames = options.blockFrames,
                              .device = options.device,
                              .threads = options.threads});
    constexpr double patienceSeconds = 120;
    effect.convolver().settle(
        patienceSeconds); // Or the moment at which a device takes over would depend on timing.
    return effect;
}

float peakOf(ConstChannels audio) {
    float largest = 0;
    for (std::size_t channel = 0; channel < audio.channels(); ++channel) {
        const float level = peak(audio[channel]);
        largest = std::isnan(level) ? HUGE_VALF : std::max(largest, level);
    }
    return largest;
}

/// A round figure that leaves a tenth of a decibel.
double gainToFitDb(float peak) {
    return std::floor(-10 * amplitudeToDb(peak) - 1) / 10;
}

std::string shown(const fs::path& path, const char* stream) {
    return path == "-" ? stream : toUtf8(path);
}

} // namespace

void requireOutput(const fs::path& input, const StoredResponse& response, const fs::path& output,
                   const RenderOptions& options) {
    const auto isOutput = [&](const fs::path& file) {
        std::error_code absent;
        return file != "-" && fs::equivalent(file, output, absent);
    };
    if (!isStream(output) && (isOutput(input) || std::ranges::any_of(response.files, isOutput)))
        throw Error(toUtf8(output) + " is also an input, and would be lost: choose another output");
    if (outputFormatFor(output, options.format).samples != SampleFormat::f32 && options.peakDb > 0.0)
        throw Error("an integer output cannot hold a peak above 0 dB");
    requireWritable(output, options.existing);
}

ShapedResponse shapeFor(const AudioInfo& input, const StoredResponse& response,
                        const RenderOptions& options) {
    return Shaper(response, {.inputs = input.channels,
                             .sampleRateHz = input.sampleRateHz,
                             .layout = options.layout,
                             .channel = options.channel,
                             .threads = options.threads})
        .shape(options.settings);
}

Renderer::Renderer(const StoredResponse& stored, const ShapedResponse& shaped, const RenderOptions& options,
                   std::uint64_t usualFrames)
    : options_(options), common_{.layout = shaped.layout,
                                 .inputs = shaped.response.inputs(),
                                 .outputs = shaped.response.outputs(),
                                 .sampleRateHz = shaped.response.sampleRateHz(),
                                 .responseGainDb = shaped.appliedGainDb,
                                 .warnings = stored.warnings},
      effect_(makeEffect(shaped.response, options, usualFrames)),
      tailFrames_(options.tail == Tail::cut
                      ? 0
                      : tailFrames(shaped.response.frames(), common_.sampleRateHz, options.settings)) {
    if (stored.sampleRateHz != common_.sampleRateHz && stored.builtin.empty())
        common_.responseRateHz = stored.sampleRateHz;
}

RenderReport Renderer::run(std::unique_ptr<AudioReader> reader, const fs::path& input, const fs::path& output,
                           const Progress& progress) {
    const OutputFormat format = outputFormatFor(output, options_.format);
    const bool integer = format.samples != SampleFormat::f32;
    AudioInfo info{.channels = common_.outputs,
                   .sampleRateHz = common_.sampleRateHz,
                   .frames = reader->info().frames.value_or(0) + tailFrames_,
                   .framesAreCertain = reader->info().framesAreCertain,
                   .metadata = carriedOver(reader->info(), common_.outputs)};
    OutputFile target(output, options_.existing);
    const auto writeTo = [&](File& file, OutputFormat as, Source source, double gainDb, float ceiling) {
        const auto writer = createAudio(file, as, info, static_cast<float>(dbToAmplitude(gainDb)));
        const Pass pass = stream(*reader, source, writer.get(), ceiling, progress);
        writer->finish();
        return pass;
    };

    // Where the peak decides the gain, the output is made twice. A pipe allows only one go, so then the first
    // result waits on disk.
    std::optional<File> spool;
    Pass pass;
    if ((integer || options_.peakDb) && (isStream(input) || isStream(output)))
        pass = writeTo(spool.emplace(File::scratch()), {}, Source::input, 0, noCeiling);
    else if (options_.peakDb)
        pass = stream(*reader, Source::input, nullptr, noCeiling, progress);
    else
        pass = writeTo(target.file(), format, Source::input, 0, integer ? fullScale : noCeiling);
    if (pass.inputFrames == 0)
        throw Error(shown(input, "standard input") + " is empty: it holds no audio");
    if (!std::isfinite(pass.peak))
        throw Error(shown(output, "the output") +
                    " would overflow: the input or the response is far too loud");

    RenderReport report = common_;
    report.format = format.samples;
    report.outputGainDb = outputGainDb(pass.peak, format.samples);
    report.warnings.insert(report.warnings.end(), reader->warnings().begin(), reader->warnings().end());
    if (spool || options_.peakDb || report.outputGainDb != 0) {
        info.frames = pass.frames;
        info.framesAreCertain = true;
        if (spool) {
            spool->seek(0);
        } else {
            target.file().seek(0);
            target.file().truncate();
        }
        reader = openAudio(spool ? std::move(*spool) : File::open(input));
        const Pass again = writeTo(target.file(), format, spool ? Source::rendered : Source::input,
                                   report.outputGainDb, noCeiling);
        if (again.frames != pass.frames || again.peak > 1.001F * pass.peak)
            throw Error(toUtf8(input) + " changed while it was being read");
    }
    target.commit();
    conclude(report, pass, shown(input, "standard input"), target.file().name());
    return report;
}

Renderer::Pass Renderer::stream(AudioReader& reader, Source source, AudioWriter* writer, float ceiling,
                                const Progress& progress) {
    const bool convolving = source == Source::input;
    if (convolving && std::exchange(used_, true))
        effect_.reset();
    std::size_t tailLeft = convolving ? tailFrames_ : 0;
    std::optional<std::uint64_t> total = reader.info().frames;
    if (total)
        *total += tailLeft;

    Pass pass;
    const auto read = [&](Channels block) {
        const Channels input = block.subset(0, reader.info().channels);
        const std::size_t frames = reader.read(input);
        pass.inputFrames += frames;
        if (reader.info().mayHoldNan && !std::isfinite(peakOf(input.slice(0, frames))))
            pass.inputWasFinite = false;
        const std::size_t silence = pass.inputFrames == 0 ? 0 : std::min(tailLeft, block.frames() - frames);
        clear(input.slice(frames, silence));
        tailLeft -= silence;
        return frames + silence;
    };
    const auto process = [&](Channels block) {
        if (convolving)
            convolve(block);
        pass.frames += block.frames();
        if (progress && !progress(pass.frames, total))
            throw Cancelled();
    };
    const auto write = [&](ConstChannels block) {
        const ConstChannels output = block.subset(0, common_.outputs);
        pass.peak = std::max(pass.peak, peakOf(output));
        if (writer != nullptr && pass.peak <= ceiling)
            writer->write(output);
    };
    pump(blocksFor(total), {read, process, write});
    return pass;
}

void Renderer::convolve(Channels audio) {
    const std::size_t step = options_.blockFrames == 0 ? audio.frames() : options_.blockFrames;
    for (std::size_t done = 0; done < audio.frames(); done += step) {
        const Channels call = audio.slice(done, std::min(step, audio.frames() - done));
        effect_.process(call.subset(0, common_.inputs), call.subset(0, common_.outputs), Pace::offline);
    }
}

std::span<Buffer> Renderer::blocksFor(std::optional<std::uint64_t> frames) {
    constexpr std::size_t leastSamples = 1 << 16;
    constexpr std::size_t samplesWorthThreads = 1 << 21;
    const std::size_t channels = std::max(common_.inputs, common_.outputs);
    const std::size_t call =
        options_.blockFrames == 0 ? effect_.convolver().blockFrames() : options_.blockFrames;
    const std::size_t blockFrames = (leastSamples / channels + call - 1) / call * call;
    const bool overlap = (options_.threads == 0 ? coreCount() : options_.threads) > 1 &&
                         (!frames || *frames > std::max(blockFrames, samplesWorthThreads / channels));
    const std::size_t count = overlap ? 4 : 1;
    while (blocks_.size() < count)
        blocks_.emplace_back(channels, blockFrames);
    return std::span(blocks_).first(count);
}

double Renderer::outputGainDb(float peak, SampleFormat format) const {
    constexpr float silence = 1e-25F;
    if (options_.peakDb)
        return peak > silence ? *options_.peakDb - amplitudeToDb(peak) : 0;
    return format != SampleFormat::f32 && peak > fullScale ? gainToFitDb(peak) : 0;
}

void Renderer::conclude(RenderReport& report, const Pass& pass, const std::string& input,
                        const std::string& output) const {
    report.frames = pass.frames;
    report.peakDb = amplitudeToDb(pass.peak) + report.outputGainDb;
    if (!pass.inputWasFinite)
        report.warnings.push_back(input + " holds NaN or infinity, which counted as silence");
    if (pass.peak > fullScale && !options_.peakDb && report.format == SampleFormat::f32)
        report.warnings.push_back(
            fmt::format("{} peaks at {:+.1f} dBFS, past full scale: a gain of {:.1f} dB would "
                        "avoid that, as would --peak -1",
                        output, report.peakDb, gainToFitDb(pass.peak)));

    const Placement placement = effect_.convolver().placement();
    report.device = placement.plan.usesDevice() ? placement.device : "CPU";
    const DeviceChoice::Kind asked = options_.device.kind;
    if (!placement.plan.usesDevice() &&
        (asked == DeviceChoice::Kind::gpu || asked == DeviceChoice::Kind::opencl))
        report.warnings.push_back(
            fmt::format("the CPU did the work, not {}: {}", toString(options_.device), placement.reason));
}

} // namespace longtail
