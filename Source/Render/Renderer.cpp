#include "Render/Renderer.h"

#include "Core/Parallel.h"
#include "Dsp/Levels.h"
#include "Files/Stripes.h"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <thread>

namespace longtail {
namespace {

namespace fs = std::filesystem;

enum class Source { input, rendered };

/// Full scale, and the engine's rounding on a sample that stands exactly there.
constexpr float fullScale = 1 + 0x1p-20F;
constexpr float noCeiling = HUGE_VALF;

/// A round figure that leaves a tenth of a decibel.
double gainToFitDb(float peak) {
    return std::floor(-10 * amplitudeToDb(peak) - 1) / 10;
}

void tell(const Progress& progress, std::uint64_t done, std::optional<std::uint64_t> total) {
    if (progress && !progress(done, total))
        throw Cancelled();
}

std::string shown(const fs::path& path, const char* stream) {
    return path == "-" ? stream : toUtf8(path);
}

} // namespace

void requireOutput(const fs::path& input, const StoredResponse& response, const fs::path& output,
                   const RenderOptions& options) {
    const auto isOutput = [&](const fs::path& file) {
        std::error_code absent;
        return fs::equivalent(file == "-" ? "/dev/stdin" : file, output, absent);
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
      response_(shaped.response), usualFrames_(usualFrames),
      memoryFrames_(tailFrames(response_.frames(), response_.sampleRateHz(), options.settings)),
      tailFrames_(options.tail == Tail::cut ? 0 : memoryFrames_) {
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
        const Tally tally = source == Source::input
                                ? convolve(*reader, input, {writer.get(), ceiling}, progress)
                                : runWhole(*reader, {.convolve = false}, {writer.get()}, progress);
        writer->finish();
        return tally;
    };

    // Where the peak decides the gain, the output is made twice. A pipe allows only one go, so then the first
    // result waits on disk.
    std::optional<File> spool;
    Tally tally;
    if ((integer || options_.peakDb) && (isStream(input) || isStream(output)))
        tally = writeTo(spool.emplace(File::scratch()), {}, Source::input, 0, noCeiling);
    else if (options_.peakDb)
        tally = convolve(*reader, input, {}, progress);
    else
        tally = writeTo(target.file(), format, Source::input, 0, integer ? fullScale : noCeiling);
    if (tally.inputFrames == 0)
        throw Error(shown(input, "standard input") + " is empty: it holds no audio");
    if (!std::isfinite(tally.peak))
        throw Error(shown(output, "the output") +
                    " would overflow: the input or the response is far too loud");

    RenderReport report = common_;
    report.format = format.samples;
    report.outputGainDb = outputGainDb(tally.peak, format.samples);
    report.warnings.insert(report.warnings.end(), reader->warnings().begin(), reader->warnings().end());
    if (spool || options_.peakDb || report.outputGainDb != 0) {
        info.frames = tally.frames;
        info.framesAreCertain = true;
        if (spool) {
            spool->seek(0);
        } else {
            target.file().seek(0);
            target.file().truncate();
        }
        reader = openAudio(spool ? std::move(*spool) : File::open(input));
        const Tally again = writeTo(target.file(), format, spool ? Source::rendered : Source::input,
                                    report.outputGainDb, noCeiling);
        if (again.frames != tally.frames || again.peak > 1.001F * tally.peak)
            refuseChanged(input);
    }
    target.commit();
    conclude(report, tally, shown(input, "standard input"), target.file().name());
    return report;
}

Tally Renderer::convolve(AudioReader& reader, const fs::path& input, Sink sink, const Progress& progress) {
    const AudioInfo& info = reader.info();
    const bool splits = reader.canSeek() && (sink.writer == nullptr || sink.writer->canSplit());
    const std::size_t strands = splits ? strandsFor(response_, options_, *info.frames, memoryFrames_) : 1;
    wasSplit_ = strands > 1;
    if (wasSplit_)
        return convolveInStrands(strands, reader, input, sink, progress);
    StripedReader striped(reader, input, fileThreads(options_));
    std::optional<StripedWriter> writer;
    if (sink.writer != nullptr)
        sink.writer = &writer.emplace(*sink.writer, fileThreads(options_));
    return runWhole(striped, {.tailFrames = tailFrames_}, sink, progress);
}

Tally Renderer::runWhole(AudioReader& reader, const Stretch& stretch, Sink sink, const Progress& progress) {
    if (!whole_)
        whole_.emplace(response_, options_, usualFrames_);
    std::optional<std::uint64_t> total = reader.info().frames;
    if (total)
        *total += stretch.tailFrames;
    std::uint64_t done = 0;
    return whole_->run(reader, stretch, sink,
                       [&](std::size_t frames) { tell(progress, done += frames, total); });
}

Tally Renderer::convolveInStrands(std::size_t count, AudioReader& reader, const fs::path& input, Sink sink,
                                  const Progress& progress) const {
    const std::uint64_t inputFrames = *reader.info().frames;
    const std::uint64_t length = inputFrames / count;
    const std::uint64_t total = inputFrames + tailFrames_;
    RenderOptions options = options_;
    options.device = {DeviceChoice::Kind::cpu};
    options.threads = (options_.threadCount() + count - 1) / count;

    // The last strand keeps the caller's reader and writer, which so end where the audio does.
    std::vector<std::unique_ptr<AudioWriter>> writers(count - 1);
    for (std::size_t index = 0; sink.writer != nullptr && index < writers.size(); ++index)
        writers[index] = sink.writer->split(length);

    std::vector<Tally> tallies(count);
    std::atomic<std::uint64_t> done = 0;
    std::atomic<bool> stopping = false;
    std::exception_ptr failure;
    const auto onFrames = [&, caller = std::this_thread::get_id()](std::size_t frames) {
        if (const std::uint64_t now = done += frames; std::this_thread::get_id() == caller)
            tell(progress, std::min(now, total), total);
        if (stopping)
            throw Cancelled();
    };
    const auto runStrand = [&](std::size_t index) {
        Strand strand(response_, options, length);
        const std::uint64_t priming = index == 0 ? 0 : memoryFrames_;
        if (index + 1 == count) {
            reader.seek(index * length - priming);
            return strand.run(reader, {priming, inputFrames - index * length, tailFrames_}, sink, onFrames);
        }
        const std::unique_ptr<AudioReader> own = openAgain(reader, input);
        own->seek(index * length - priming);
        const Tally tally =
            strand.run(*own, {priming, length}, {writers[index].get(), sink.ceiling}, onFrames);
        if (writers[index])
            writers[index]->finish();
        return tally;
    };
    parallelFor(count, count, [&](std::size_t index) {
        try {
            tallies[index] = runStrand(index);
        } catch (...) {
            if (!stopping.exchange(true))
                failure = std::current_exception();
        }
    });
    if (failure)
        std::rethrow_exception(failure);

    Tally sum{.inputFrames = inputFrames};
    for (const Tally& tally : tallies) {
        sum.frames += tally.frames;
        sum.peak = std::max(sum.peak, tally.peak);
        sum.inputWasFinite = sum.inputWasFinite && tally.inputWasFinite;
    }
    if (sum.frames != total)
        refuseChanged(input);
    tell(progress, total, total);
    return sum;
}

double Renderer::outputGainDb(float peak, SampleFormat format) const {
    constexpr float silence = 1e-25F;
    if (options_.peakDb)
        return peak > silence ? *options_.peakDb - amplitudeToDb(peak) : 0;
    return format != SampleFormat::f32 && peak > fullScale ? gainToFitDb(peak) : 0;
}

void Renderer::conclude(RenderReport& report, const Tally& tally, const std::string& input,
                        const std::string& output) const {
    report.frames = tally.frames;
    report.peakDb = amplitudeToDb(tally.peak) + report.outputGainDb;
    if (!tally.inputWasFinite)
        report.warnings.push_back(input + " holds NaN or infinity, which counted as silence");
    if (tally.peak > fullScale && !options_.peakDb && report.format == SampleFormat::f32)
        report.warnings.push_back(
            fmt::format("{} peaks at {:+.1f} dBFS, past full scale: a gain of {:.1f} dB would "
                        "avoid that, as would --peak -1",
                        output, report.peakDb, gainToFitDb(tally.peak)));

    const Placement placement = wasSplit_ ? Placement() : whole_->placement();
    report.device = placement.plan.usesDevice() ? placement.device : "CPU";
    const DeviceChoice::Kind asked = options_.device.kind;
    if (!placement.plan.usesDevice() &&
        (asked == DeviceChoice::Kind::gpu || asked == DeviceChoice::Kind::opencl))
        report.warnings.push_back(
            fmt::format("the CPU did the work, not {}: {}", toString(options_.device), placement.reason));
}

} // namespace longtail
