#include "Files/AudioReader.h"

#include "Core/Naming.h"
#include "Core/Text.h"
#include "Files/Sndfile.h"
#include "Files/WaveReader.h"
#include "Response/Response.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace longtail {
namespace {

/// libsndfile reads most containers only where it can seek. What has no known signature may never end, and is
/// copied only if it is short.
File spooled(File& stream, const std::string& alreadyRead) {
    constexpr std::size_t longestUnknown = 1 << 20;
    const std::string_view start = stream.peek(longestUnknown);
    const bool mpeg = start.starts_with("ID3") || start >= "\xff\xe0"; // A frame starts with eleven ones.
    if (start.size() == longestUnknown && alreadyRead.empty() && !mpeg && !hasAudioSignature(start))
        throw Error(stream.name() + " is not audio in a format that a pipe can carry: send it as WAV");
    File copy = File::scratch();
    copy.write(alreadyRead);
    for (std::string bytes; !(bytes = stream.read(longestUnknown)).empty();)
        copy.write(bytes);
    return copy;
}

} // namespace

void AudioReader::noteEnd(const std::string& name, std::uint64_t frames) {
    if (!declaredFrames_ || frames >= *declaredFrames_)
        return;
    const std::uint64_t missing = *declaredFrames_ - frames;
    warnings_.push_back(fmt::format("{} is cut short: {} of its {} frames ({:.3f} s) are missing", name,
                                    missing, *declaredFrames_,
                                    static_cast<double>(missing) / info_.sampleRateHz));
}

std::unique_ptr<AudioReader> openAudio(File file) {
    const std::string name = file.name();
    const std::string_view start = file.peek(waveSignatureBytes);
    if (start.empty())
        throw Error(name + " is empty");

    WaveHeader header;
    if (hasWaveSignature(start)) {
        header = readWaveHeader(file);
        if (header.encoding)
            return openWave(std::move(file), std::move(header));
    }
    return openWithSndfile(file.size() ? std::move(file) : spooled(file, header.streamedBytes), name,
                           std::move(header.info.metadata));
}

static_assert(limits::channels <= pcmChannels);

void requireWithinLimits(const std::string& name, const AudioInfo& info) {
    if (info.channels < 1 || info.channels > limits::channels)
        throw Error(fmt::format("{} has {}, and the limits are 1 to {}", name,
                                counted(info.channels, "channel"), limits::channels));
    naming(name, [&] { requireSampleRate(info.sampleRateHz); });
}

bool hasAudioSignature(std::string_view start) {
    constexpr std::array signatures{"RIFX", "FORM", "caff", "fLaC", "OggS", ".snd"};
    return hasWaveSignature(start) || std::ranges::any_of(signatures, [&](const char* signature) {
               return start.starts_with(signature);
           });
}

const std::vector<std::string>& audioExtensions() {
    static const std::vector<std::string> extensions{"wav",  "wave", "bwf", "rf64", "amb", "w64", "aif",
                                                     "aiff", "aifc", "caf", "flac", "ogg", "oga", "opus",
                                                     "mp3",  "au",   "snd", "irs",  "sdir"};
    return extensions;
}

} // namespace longtail
