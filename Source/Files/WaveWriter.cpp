#include "Files/WaveWriter.h"

#include "Files/WaveHeader.h"

#include <algorithm>

namespace longtail {
namespace {

constexpr std::uint64_t largestSize = 0xffff'ffff; // Also the mark for "unknown" and "see ds64".

std::string little(std::uint64_t value, std::size_t bytes) {
    std::string text;
    for (; text.size() < bytes; value >>= 8)
        text += static_cast<char>(value & 0xff);
    return text;
}

std::string chunk(const std::string& id, const std::string& bytes) {
    return id + little(bytes.size(), 4) + bytes + std::string(bytes.size() % 2, '\0');
}

std::string formatChunk(const AudioInfo& info, Encoding encoding) {
    const std::uint64_t kind = encoding == Encoding::f32 ? 3 : 1;
    const std::uint64_t bits = 8 * bytesOf(encoding);
    const std::uint64_t frameBytes = info.channels * bytesOf(encoding);
    const auto rateHz = static_cast<std::uint64_t>(info.sampleRateHz);
    const bool extensible = info.channels > 2 || info.metadata.channelMask != 0 || info.metadata.bFormat;
    std::string bytes = little(extensible ? 0xfffe : kind, 2) + little(info.channels, 2) + little(rateHz, 4) +
                        little(rateHz * frameBytes, 4) + little(frameBytes, 2) + little(bits, 2);
    if (extensible)
        bytes += little(22, 2) + little(bits, 2) + little(info.metadata.channelMask, 4) + little(kind, 2) +
                 std::string(info.metadata.bFormat ? bFormatSubformat : plainSubformat);
    else if (encoding == Encoding::f32)
        bytes += little(0, 2);
    return chunk("fmt ", bytes);
}

std::string metadataChunks(const Metadata& metadata) {
    std::string chunks;
    for (const auto& [id, bytes] : metadata.waveChunks)
        chunks += chunk(id, bytes);
    std::string tags;
    for (const auto& [id, text] : metadata.tags)
        tags += chunk(id, text + '\0');
    return tags.empty() ? chunks : chunks + chunk("LIST", "INFO" + tags);
}

/// Encodes in pieces that stay in the cache on their way to the file.
void writeSamples(File& file, ConstChannels audio, const PcmFormat& format, std::uint64_t firstFrame,
                  std::vector<char>& bytes) {
    constexpr std::size_t cachedBytes = 96 << 10;
    bytes.resize(cachedBytes + pcmSlackBytes);
    const std::size_t frameBytes = audio.channels() * bytesOf(format.encoding);
    for (std::size_t first = 0; first < audio.frames(); first += cachedBytes / frameBytes) {
        const std::size_t frames = std::min(audio.frames() - first, cachedBytes / frameBytes);
        encodePcm(audio.slice(first, frames), format, firstFrame + first, bytes.data());
        file.write(std::span(bytes).first(frames * frameBytes));
    }
}

class StretchWriter final : public AudioWriter {
public:
    StretchWriter(File file, const PcmFormat& format, std::uint64_t firstFrame)
        : file_(std::move(file)), format_(format), frame_(firstFrame) {}

    void write(ConstChannels audio) override {
        writeSamples(file_, audio, format_, frame_, bytes_);
        frame_ += audio.frames();
    }

    void finish() override { file_.close(); }

private:
    File file_;
    PcmFormat format_;
    std::uint64_t frame_;
    std::vector<char> bytes_;
};

class WaveWriter final : public AudioWriter {
public:
    WaveWriter(File& file, AudioInfo info, const PcmFormat& format)
        : file_(file), info_(std::move(info)), format_(format),
          frameBytes_(info_.channels * bytesOf(format.encoding)) {
        file_.write(
            waveHeader(info_, format_.encoding, info_.framesAreCertain ? info_.frames : std::nullopt));
    }

    void write(ConstChannels audio) override {
        writeSamples(file_, audio, format_, frames_, bytes_);
        frames_ += audio.frames();
    }

    bool canSplit() const override { return !file_.path().empty(); }

    std::unique_ptr<AudioWriter> split(std::uint64_t frames) override {
        auto writer = std::make_unique<StretchWriter>(file_.reopened(), format_, frames_);
        file_.seek(file_.position() + frames * frameBytes_);
        frames_ += frames;
        return writer;
    }

    void finish() override {
        if (file_.size() || info_.framesAreCertain)
            file_.write(std::string(frames_ * frameBytes_ % 2, '\0'));
        if (file_.size()) {
            file_.seek(0);
            file_.write(waveHeader(info_, format_.encoding, frames_));
        }
    }

private:
    File& file_;
    AudioInfo info_;
    PcmFormat format_;
    std::size_t frameBytes_;
    std::uint64_t frames_ = 0;
    std::vector<char> bytes_;
};

} // namespace

std::string waveHeader(const AudioInfo& info, Encoding encoding, std::optional<std::uint64_t> frames) {
    const std::uint64_t frameBytes = info.channels * bytesOf(encoding);
    std::string chunks = formatChunk(info, encoding);
    if (encoding == Encoding::f32)
        chunks += chunk("fact", little(std::min(frames.value_or(0), largestSize), 4));
    chunks += metadataChunks(info.metadata);

    // A file that may grow long keeps room for the 64-bit sizes.
    constexpr std::size_t longSizesBytes = 28;
    const bool mayBeLong = !info.framesAreCertain || *info.frames * frameBytes > largestSize / 2;
    const std::uint64_t dataBytes = frames.value_or(0) * frameBytes;
    const std::uint64_t riffBytes =
        4 + (mayBeLong ? 8 + longSizesBytes : 0) + chunks.size() + 8 + dataBytes + dataBytes % 2;
    const bool isLong = riffBytes >= largestSize;
    if (isLong)
        chunks.insert(0, chunk("ds64", little(riffBytes, 8) + little(dataBytes, 8) + little(*frames, 8) +
                                           little(0, 4)));
    else if (mayBeLong)
        chunks.insert(0, chunk("JUNK", std::string(longSizesBytes, '\0')));

    const auto size = [&](std::uint64_t bytes) { return little(frames && !isLong ? bytes : largestSize, 4); };
    return (isLong ? "RF64" : "RIFF") + size(riffBytes) + "WAVE" + chunks + "data" + size(dataBytes);
}

std::unique_ptr<AudioWriter> createWave(File& file, const AudioInfo& info, const PcmFormat& format) {
    return std::make_unique<WaveWriter>(file, info, format);
}

} // namespace longtail
