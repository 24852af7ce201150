#include "Files/Sndfile.h"

#include "Core/Error.h"
#include "Files/SndfileHandle.h"
#include "Files/Utf8.h"

#include <fmt/core.h>

#include <algorithm>

namespace longtail {
namespace {

int formatCode(OutputFormat format) {
    constexpr std::array containers{SF_FORMAT_WAV, SF_FORMAT_AIFF, SF_FORMAT_CAF, SF_FORMAT_W64,
                                    SF_FORMAT_FLAC};
    constexpr std::array samples{SF_FORMAT_FLOAT, SF_FORMAT_PCM_16, SF_FORMAT_PCM_24, SF_FORMAT_PCM_32};
    return containers.at(static_cast<std::size_t>(format.container)) |
           samples.at(static_cast<std::size_t>(format.samples));
}

void requireFitForFlac(const std::string& name, const AudioInfo& info) {
    if (info.channels > 8)
        throw Error(fmt::format("{} would have {} channels, and FLAC holds 8: use WAV", name, info.channels));
    // What a frame's header can state.
    if (const auto hz = static_cast<int>(info.sampleRateHz); hz > 655'350 || (hz > 65'535 && hz % 10 != 0))
        throw Error(fmt::format("{} would be at {} Hz, which FLAC cannot hold: use WAV", name, hz));
}

class SndfileWriter final : public AudioWriter {
public:
    SndfileWriter(File& file, OutputFormat format, const AudioInfo& info, float gain)
        : file_(file), container_(format.container), pcm_{encodingOf(format.samples), true, gain},
          frameBytes_(info.channels * bytesOf(pcm_.encoding)),
          bytes_(pieceFrames * info.channels * 4 + pcmSlackBytes) {
        if (container_ == Container::flac)
            requireFitForFlac(file.name(), info);
        if (info.framesAreCertain)
            requireRoom(*info.frames);
        SF_INFO wanted{.samplerate = static_cast<int>(info.sampleRateHz),
                       .channels = static_cast<int>(info.channels),
                       .format = formatCode(format)};
        if (const std::scoped_lock lock(sndfile::opening); !handle_.open(file, SFM_WRITE, wanted))
            fail();
        describe(info);
        handle_.throwFileError();
        file.truncate(); // The header has shrunk, and what is left of the first would count as audio.
    }

    void write(ConstChannels audio) override {
        requireRoom(frames_ + audio.frames());
        for (std::size_t first = 0; first < audio.frames(); first += pieceFrames) {
            const ConstChannels piece = audio.slice(first, std::min(pieceFrames, audio.frames() - first));
            const auto frames = static_cast<sf_count_t>(piece.frames());
            // Given floats for an integer file, libsndfile would wrap or round them down.
            encodePcm(piece, pcm_, frames_, bytes_.data());
            const sf_count_t written =
                pcm_.encoding == Encoding::f32
                    ? sf_writef_float(handle_.get(), reinterpret_cast<const float*>(bytes_.data()), frames)
                    : sf_writef_int(handle_.get(), reinterpret_cast<const int*>(bytes_.data()), frames);
            handle_.throwFileError();
            if (written != frames)
                fail();
            frames_ += piece.frames();
        }
    }

    void finish() override {
        handle_.close();
        handle_.throwFileError();
    }

private:
    void describe(const AudioInfo& info) {
        // A PEAK chunk would hold the time of day.
        sf_command(handle_.get(), SFC_SET_ADD_PEAK_CHUNK, nullptr, SF_FALSE);
        // libsndfile crashes on a FLAC tag that is not UTF-8, and cannot read an AIFF with a long one.
        const std::size_t largestBytes = container_ == Container::aiff ? 8'000 : 1 << 20;
        for (const auto& [id, tag] : sndfile::tags)
            if (const auto found = info.metadata.tags.find(id); found != info.metadata.tags.end())
                sf_set_string(handle_.get(), tag, validUtf8(found->second, largestBytes).c_str());
        std::vector<int> map;
        for (std::size_t bit = 0; bit < sndfile::speakers.size(); ++bit)
            if ((info.metadata.channelMask >> bit & 1) != 0)
                map.push_back(sndfile::speakers[bit]);
        if (map.size() == info.channels)
            sf_command(handle_.get(), SFC_SET_CHANNEL_MAP_INFO, map.data(),
                       static_cast<int>(map.size() * sizeof(int)));
    }

    void requireRoom(std::uint64_t frames) const {
        if (container_ == Container::aiff && frames * frameBytes_ > 0xffff'0000)
            throw Error(file_.name() + " would pass the 4 GB that AIFF holds: use WAV, CAF or W64");
    }

    [[noreturn]] void fail() const {
        throw Error(fmt::format("cannot write {}: {}", file_.name(), sf_strerror(handle_.get())));
    }

    static constexpr std::size_t pieceFrames = 4096;

    File& file_;
    Container container_;
    PcmFormat pcm_;
    std::size_t frameBytes_;
    std::vector<char> bytes_;
    std::uint64_t frames_ = 0;
    sndfile::Handle handle_;
};

} // namespace

std::unique_ptr<AudioWriter> createWithSndfile(File& file, OutputFormat format, const AudioInfo& info,
                                               float gain) {
    return std::make_unique<SndfileWriter>(file, format, info, gain);
}

} // namespace longtail
