#include "Standalone/Recording.h"

#include "Core/Buffer.h"
#include "Core/Error.h"
#include "Dsp/Filter.h"
#include "Dsp/Levels.h"
#include "Files/AudioReader.h"
#include "Response/Resample.h"

#include <random>

namespace longtail {
namespace {

/// False if there is more than `mostFrames`.
bool readAll(AudioReader& reader, std::size_t mostFrames, const std::function<bool()>& wanted,
             std::vector<std::vector<float>>& samples) {
    const AudioInfo& info = reader.info();
    if (info.framesAreCertain && info.frames > mostFrames)
        return false;
    samples.resize(info.channels);
    for (std::vector<float>& channel : samples)
        channel.reserve(info.framesAreCertain ? info.frames.value_or(0) : 0);
    Buffer block(info.channels, 1 << 15);
    for (std::size_t frames = 0; wanted() && (frames = reader.read(block.view())) > 0;) {
        if (samples[0].size() + frames > mostFrames)
            return false;
        for (std::size_t channel = 0; channel < info.channels; ++channel) {
            const std::span<float> piece = block[channel].first(frames);
            std::ranges::replace_if(piece, [](float sample) { return !std::isfinite(sample); }, 0.0F);
            samples[channel].insert(samples[channel].end(), piece.begin(), piece.end());
        }
    }
    return true;
}

std::vector<float> peaksOf(const Recording& recording) {
    const std::size_t frames = recording.frames();
    std::vector<float> peaks(std::min<std::size_t>(frames, 600));
    for (const std::vector<float>& channel : recording.samples)
        for (std::size_t column = 0; column < peaks.size(); ++column) {
            const std::span<const float> upTo =
                std::span(channel).first((column + 1) * frames / peaks.size());
            peaks[column] = std::max(peaks[column], peak(upTo.subspan(column * frames / peaks.size())));
        }
    return peaks;
}

} // namespace

Recording readRecording(const std::filesystem::path& path, double sampleRateHz, std::size_t limitBytes,
                        const std::function<bool()>& wanted) {
    if (isStream(path))
        throw Error(toUtf8(path) + " is a stream, and only a file can be played");
    const std::unique_ptr<AudioReader> reader = openAudio(File::open(path));
    const AudioInfo& info = reader->info();
    Recording recording{.path = path,
                        .channels = info.channels,
                        .seconds = static_cast<double>(info.frames.value_or(0)) / info.sampleRateHz,
                        .sampleRateHz = sampleRateHz > 0 ? sampleRateHz : info.sampleRateHz};
    const double ratio = recording.sampleRateHz / info.sampleRateHz;
    const double frameBytes = static_cast<double>(info.channels * sizeof(float)) * std::max(ratio, 1.0);
    if (!readAll(*reader, static_cast<std::size_t>(static_cast<double>(limitBytes) / frameBytes), wanted,
                 recording.samples)) {
        recording.samples.clear();
        recording.warnings = {toUtf8(path.filename()) +
                              " is too long to play from memory, but it can be exported"};
        return recording;
    }
    if (!wanted())
        return {};
    if (recording.frames() == 0)
        throw Error(toUtf8(path) + " holds no audio");
    recording.seconds = static_cast<double>(recording.frames()) / info.sampleRateHz;
    recording.warnings = reader->warnings();

    const auto frames = static_cast<std::size_t>(std::ceil(static_cast<double>(recording.frames()) * ratio));
    for (std::vector<float>& channel : recording.samples) {
        if (ratio == 1)
            break;
        channel = resample(channel, info.sampleRateHz, recording.sampleRateHz);
        channel.resize(frames);
        for (float& sample : channel) // `resample` keeps a filter's gain, not a signal's level.
            sample *= static_cast<float>(ratio);
    }
    recording.peaks = peaksOf(recording);
    return recording;
}

std::vector<float> makeClap(double sampleRateHz) {
    const Filter body(Pass::high, 900, sampleRateHz, 0.7);
    const Filter air(Pass::low, 6000, sampleRateHz);
    std::array<FilterState, 2> states;
    std::minstd_rand random(1);
    std::vector<float> clap(static_cast<std::size_t>(0.08 * sampleRateHz));
    for (std::size_t frame = 0; frame < clap.size(); ++frame) {
        const double ms = 1000 * static_cast<double>(frame) / sampleRateHz;
        // Fingers, palm.
        const double level = 0.7 * std::exp(-ms / 1.5) + (ms > 4 ? std::exp((4 - ms) / 7) : 0);
        const double noise = 2 * static_cast<double>(random()) / std::minstd_rand::max() - 1;
        clap[frame] = static_cast<float>(air(body(level * noise, states[0]), states[1]));
    }
    const float gain = 0.5F / peak(clap);
    for (float& sample : clap)
        sample *= gain;
    return clap;
}

} // namespace longtail
