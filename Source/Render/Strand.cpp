#include "Render/Strand.h"

#include "Core/Parallel.h"
#include "Dsp/Levels.h"
#include "Render/Pump.h"

#include <algorithm>
#include <utility>

namespace longtail {
namespace {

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

float peakOf(ConstChannels audio, std::size_t threads) {
    std::vector<float> peaks(audio.channels());
    parallelFor(peaks.size(), threadsToCopy(audio.channels() * audio.frames(), threads),
                [&](std::size_t channel) {
                    const float level = peak(audio[channel]);
                    peaks[channel] = std::isnan(level) ? HUGE_VALF : level;
                });
    return std::ranges::max(peaks);
}

} // namespace

Strand::Strand(const Response& response, const RenderOptions& options, std::uint64_t usualFrames)
    : inputs_(response.inputs()), outputs_(response.outputs()), liveBlockFrames_(options.blockFrames),
      mayOverlap_(options.threadCount() > 1), fileThreads_(fileThreads(options)),
      effect_(makeEffect(response, options, usualFrames)) {}

Tally Strand::run(AudioReader& reader, const Stretch& stretch, Sink sink,
                  const std::function<void(std::size_t)>& onFrames) {
    if (stretch.convolve && std::exchange(used_, true))
        effect_.reset();
    Tally tally;
    std::uint64_t inputLeft = stretch.primingFrames + stretch.inputFrames;
    std::size_t tailLeft = stretch.tailFrames;
    const auto read = [&](Channels block) {
        const Channels input = block.subset(0, reader.info().channels);
        const std::size_t frames =
            reader.read(input.slice(0, std::min<std::uint64_t>(input.frames(), inputLeft)));
        inputLeft -= frames;
        tally.inputFrames += frames;
        if (reader.info().mayHoldNan && !std::isfinite(peakOf(input.slice(0, frames), fileThreads_)))
            tally.inputWasFinite = false;
        const std::size_t silence = tally.inputFrames == 0 ? 0 : std::min(tailLeft, block.frames() - frames);
        clear(input.slice(frames, silence));
        tailLeft -= silence;
        return frames + silence;
    };
    const auto process = [&](Channels block) {
        if (stretch.convolve)
            convolve(block);
        onFrames(block.frames());
    };
    std::uint64_t primingLeft = stretch.primingFrames;
    const auto write = [&](ConstChannels block) {
        const std::size_t priming = std::min<std::uint64_t>(primingLeft, block.frames());
        primingLeft -= priming;
        const ConstChannels output = block.subset(0, outputs_).slice(priming, block.frames() - priming);
        tally.frames += output.frames();
        tally.peak = std::max(tally.peak, peakOf(output, fileThreads_));
        if (sink.writer != nullptr && tally.peak <= sink.ceiling)
            sink.writer->write(output);
    };
    pump(blocksFor(reader.info().frames), {read, process, write});
    return tally;
}

void Strand::convolve(Channels audio) {
    const std::size_t step = liveBlockFrames_ == 0 ? audio.frames() : liveBlockFrames_;
    for (std::size_t done = 0; done < audio.frames(); done += step) {
        const Channels call = audio.slice(done, std::min(step, audio.frames() - done));
        effect_.process(call.subset(0, inputs_), call.subset(0, outputs_), Pace::offline);
    }
}

std::span<Buffer> Strand::blocksFor(std::optional<std::uint64_t> frames) {
    constexpr std::size_t leastSamples = 1 << 16;
    constexpr std::size_t samplesWorthThreads = 1 << 21;
    const std::size_t channels = std::max(inputs_, outputs_);
    const std::size_t call = liveBlockFrames_ == 0 ? effect_.convolver().blockFrames() : liveBlockFrames_;
    const std::size_t blockFrames = (leastSamples / channels + call - 1) / call * call;
    const bool overlap =
        mayOverlap_ && (!frames || *frames > std::max(blockFrames, samplesWorthThreads / channels));
    const std::size_t count = overlap ? 4 : 1;
    while (blocks_.size() < count)
        blocks_.emplace_back(channels, blockFrames, FloatArray::Pages::onFirstUse);
    return std::span(blocks_).first(count);
}

std::size_t strandsFor(const Response& response, const RenderOptions& options, std::uint64_t inputFrames,
                       std::uint64_t primingFrames) {
    // For all of them, each with its own spectra and buffers.
    const double roomBytes = 36e6 * static_cast<double>(options.threadCount());
    constexpr std::uint64_t leastSamples = 1 << 20;
    const std::size_t channels = std::max(response.inputs(), response.outputs());
    const std::uint64_t worthwhile = inputFrames / std::max(8 * primingFrames, leastSamples / channels);
    const std::size_t wanted = std::min<std::uint64_t>(options.threadCount(), worthwhile);
    const DeviceChoice::Kind device = options.device.kind;
    if (wanted < 2 || options.blockFrames != 0 ||
        (device != DeviceChoice::Kind::automatic && device != DeviceChoice::Kind::cpu))
        return 1;
    const Plan plan = cpuPlan(response, OfflineOptions{.inputFrames = inputFrames / wanted, .threads = 1});
    const double bytes =
        plan.hostBytes + static_cast<double>(6 * channels * plan.blockFrames * sizeof(float));
    const std::size_t count = std::min(static_cast<std::size_t>(roomBytes / bytes), wanted);
    // A few strands would read and write on too few threads.
    return count * 4 > options.threadCount() ? count : 1;
}

} // namespace longtail
