#include "Files/ResponseLoader.h"

#include "Core/Machine.h"
#include "Core/Naming.h"
#include "Core/Parallel.h"
#include "Core/Text.h"
#include "Dsp/Levels.h"
#include "Files/AudioReader.h"
#include "Files/Coefficients.h"
#include "Files/Partners.h"
#include "Files/RoutingFile.h"
#include "Files/Stripes.h"
#include "Files/TextLines.h"
#include "Response/Builtins.h"
#include "Response/Layout.h"
#include "Response/Resample.h"
#include "Response/Transform.h"

#include <fmt/core.h>

#include <algorithm>

namespace longtail {
namespace {

namespace fs = std::filesystem;

void requireWithinLength(const std::string& name, const AudioInfo& info, std::uint64_t frames) {
    if (const double seconds = static_cast<double>(frames) / info.sampleRateHz; seconds > limits::pathSeconds)
        throw Error(fmt::format("{} lasts {:.0f} s or more, and the limit for a response is {} s", name,
                                seconds, limits::pathSeconds));
    naming(name,
           [&] { requireRoomForTaps(static_cast<double>(frames) * static_cast<double>(info.channels)); });
}

[[noreturn]] void refuseNonFinite(std::span<const float> taps, const std::string& name, std::size_t channel) {
    throw Error(fmt::format("{} has NaN or infinity in channel {} at frame {}", name, channel + 1,
                            std::ranges::find_if(taps, [](float tap) { return !std::isfinite(tap); }) -
                                taps.begin()));
}

std::vector<std::vector<float>> readChannels(AudioReader& reader, const std::string& name,
                                             const fs::path& path, std::size_t threads) {
    const AudioInfo& info = reader.info();
    requireWithinLength(name, info, std::max(info.frames.value_or(0), reader.declaredFrames().value_or(0)));
    StripedReader striped(reader, path, threads);
    std::vector<std::vector<float>> channels(info.channels);
    std::vector<float*> pointers(info.channels);
    const std::size_t step = reader.canSeek() ? *info.frames + 1 : 4096;
    std::size_t frames = 0;
    for (std::size_t asked = step; frames + step == asked; asked += step) {
        requireWithinLength(name, info, frames);
        parallelFor(info.channels, threadsToCopy(step * info.channels, threads), [&](std::size_t channel) {
            channels[channel].reserve(info.frames.value_or(0) + (reader.canSeek() ? 1 : step));
            channels[channel].resize(asked);
            pointers[channel] = channels[channel].data();
        });
        frames += striped.read({pointers.data(), info.channels, step, frames});
    }
    requireWithinLength(name, info, frames);
    for (std::vector<float>& channel : channels)
        channel.resize(frames);
    return channels;
}

StoredResponse loadAudio(File file, std::size_t threads) {
    const std::string name = file.name();
    const fs::path path = file.path();
    const std::unique_ptr<AudioReader> reader = openAudio(std::move(file));
    const AudioInfo& info = reader->info();
    std::vector<std::vector<float>> channels = readChannels(*reader, name, path, threads);
    if (channels[0].empty())
        throw Error(name + " is empty: it holds no audio");

    StoredResponse stored{
        .sampleRateHz = info.sampleRateHz, .warnings = reader->warnings(), .format = info.format};
    std::vector<float> peaks(info.channels);
    parallelFor(info.channels, threadsToCopy(channels[0].size() * info.channels, threads),
                [&](std::size_t channel) { peaks[channel] = peak(channels[channel]); });
    for (std::size_t channel = 0; channel < info.channels; ++channel) {
        if (!std::isfinite(peaks[channel]))
            refuseNonFinite(channels[channel], name, channel);
        stored.channels.push_back(makeTaps(std::move(channels[channel])));
    }
    if (info.channels == 4) {
        stored.name = toUtf8(fromUtf8(name).filename());
        stored.fourChannels = identifyFourChannels(stored, info.metadata.bFormat);
    }
    return stored;
}

StoredResponse loadByContent(const fs::path& path, std::size_t threads) {
    File file = File::open(path);
    const std::string extension = extensionOf(path);
    const std::string_view start = file.peek(4096);
    if (start.empty() || hasAudioSignature(start))
        return loadAudio(std::move(file), threads);

    const std::size_t largestBytes = std::min<std::size_t>(memoryLimitBytes() / 8, 1 << 30);
    if (extension == "pcm" || extension == "raw" || extension == "dbl")
        return decodeCoefficients(readAll(file, largestBytes), extension == "dbl" ? 8 : 4, file.name());
    if (!looksLikeText(start))
        return loadAudio(std::move(file), threads);

    constexpr std::size_t largestScript = 16 << 20;
    const bool namedAsScript = extension == "conf";
    const std::string text = readText(file, namedAsScript ? largestScript : largestBytes);
    if (namedAsScript || (text.size() <= largestScript && text.find("/convolver/new") != std::string::npos))
        return runRouting(
            parseRouting(text, file.name()), path,
            [&](const fs::path& audio) { return loadAudio(File::open(audio), threads); }, threads);
    if (std::ranges::count(audioExtensions(), extension) > 0)
        throw Error(file.name() + " is text, not an audio file");
    return parseCoefficients(text, file.name());
}

StoredResponse loadOne(const fs::path& source, std::size_t threads) {
    if (const std::string text = toUtf8(source); text.starts_with(builtinPrefix))
        return builtinResponse(lowerCase(text.substr(builtinPrefix.size())));
    StoredResponse stored = loadByContent(source, threads);
    stored.name = toUtf8(source.filename());
    stored.files.push_back(source);
    return stored;
}

void append(StoredResponse& whole, const StoredResponse& part) {
    const bool resampled = part.sampleRateHz != whole.sampleRateHz;
    if (resampled)
        whole.warnings.push_back(
            fmt::format("{} is at {} Hz, unlike the other files, and is resampled to {} Hz", part.name,
                        part.sampleRateHz, whole.sampleRateHz));
    for (const Taps& taps : part.channels)
        whole.channels.push_back(resampled ? makeTaps(resample(*taps, part.sampleRateHz, whole.sampleRateHz))
                                           : taps);
    whole.name += (whole.name.empty() ? "" : " + ") + part.name;
    whole.calibrated = whole.calibrated && part.calibrated;
    whole.warnings.insert(whole.warnings.end(), part.warnings.begin(), part.warnings.end());
    whole.files.insert(whole.files.end(), part.files.begin(), part.files.end());
}

} // namespace

StoredResponse loadResponse(const std::vector<fs::path>& sources, std::size_t threads) {
    threads = threads == 0 ? coreCount() : threads;
    if (sources.empty())
        throw Error("no response was named");
    if (sources.size() == 1)
        return loadOne(sources[0], threads);

    StoredResponse whole{.calibrated = true,
                         .fourChannels = {Layout::trueStereo, "a set of " + counted(sources.size(), "file")}};
    std::vector<StoredResponse> parts;
    for (const fs::path& source : sources) {
        const StoredResponse& part = parts.emplace_back(loadOne(source, threads));
        if (part.routing)
            throw Error(part.name + " is a routing file, which cannot be combined with another response");
        if (part.channels.size() != parts[0].channels.size())
            throw Error(fmt::format(
                "{} has {} and {} has {}; the files of one response must have as many each", parts[0].name,
                counted(parts[0].channels.size(), "channel"), part.name, part.channels.size()));
        if ((part.sampleRateHz == 0) != (parts[0].sampleRateHz == 0))
            throw Error(
                fmt::format("of {} and {}, only one has a sample rate, so they cannot be one response",
                            parts[0].name, part.name));
        whole.sampleRateHz = std::max(whole.sampleRateHz, part.sampleRateHz);
    }
    for (const StoredResponse& part : parts)
        append(whole, part);
    whole.format = parts[0].format;

    const std::optional<std::vector<std::size_t>> places = placesInSet(sources);
    whole.needsLayout = !places;
    if (places && !std::ranges::is_sorted(*places))
        whole.warnings.push_back(whole.name +
                                 " are used in the order given, which is not that of their names");
    return whole;
}

std::vector<std::string> responseExtensions() {
    std::vector<std::string> extensions = audioExtensions();
    extensions.insert(extensions.end(), {"conf", "txt", "pcm", "raw", "dbl"});
    return extensions;
}

} // namespace longtail
