#include "Files/Sndfile.h"

#include "Core/Error.h"
#include "Files/SndfileHandle.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

namespace longtail {
namespace {

constexpr const char* advice = "; convert it first, as with ffmpeg -i FILE -c:a pcm_f32le FILE.wav";

std::string formatName(int format) {
    SF_FORMAT_INFO found{.format = format};
    sf_command(nullptr, SFC_GET_FORMAT_INFO, &found, sizeof found);
    const std::string text = found.name == nullptr ? "unknown" : found.name;
    return text.substr(0, text.find(" ("));
}

/// Why libsndfile refused a file that starts with these bytes.
std::string refusal(std::string_view start) {
    if (start.starts_with("fLaC") && start.size() > 21) {
        const int bits = ((start[20] & 1) << 4) + ((start[21] >> 4) & 15) + 1;
        if (bits != 8 && bits != 16 && bits != 24)
            return fmt::format("is {}-bit FLAC, and only 8, 16 and 24 bits are supported{}", bits, advice);
    }
    if (start.size() > 31 && (start.substr(4, 4) == "ftyp" || start.substr(28, 4) == "aac "))
        return std::string("holds AAC or MP4 audio, which is not supported") + advice;
    if (start.starts_with(".SoX"))
        return "is in sox's own format, which is not supported; give sox -t wav";
    if (sf_error(nullptr) == SF_ERR_UNRECOGNISED_FORMAT && !hasAudioSignature(start))
        return "is not an audio file of any known format";
    return fmt::format("is damaged or in an unsupported encoding: {}", sf_strerror(nullptr));
}

/// Where each channel goes in WAV's order, if the file has the speakers of Vorbis, which Opus may have too.
std::vector<std::size_t> placesFromVorbis(const SF_INFO& format, std::string_view start) {
    constexpr std::size_t opusMappingAt = 46;
    const int codec = format.format & SF_FORMAT_SUBMASK;
    if (codec != SF_FORMAT_VORBIS && !(codec == SF_FORMAT_OPUS && start.at(opusMappingAt) == 1))
        return {};
    const std::vector<std::vector<std::size_t>> orders{
        {0, 2, 1},          {0, 1, 2, 3},          {0, 2, 1, 3, 4},
        {0, 2, 1, 4, 5, 3}, {0, 2, 1, 5, 6, 4, 3}, {0, 2, 1, 6, 7, 4, 5, 3}};
    const auto found =
        std::ranges::find(orders, static_cast<std::size_t>(format.channels), std::ranges::size);
    return found == orders.end() ? std::vector<std::size_t>() : *found;
}

std::uint32_t channelMask(SNDFILE* handle, const SF_INFO& format, bool fromVorbis) {
    const auto channels = static_cast<std::size_t>(format.channels);
    if (fromVorbis || (format.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_FLAC) // The count fixes the speakers.
        return std::array<std::uint32_t, 9>{0, 0, 0, 0x7, 0x33, 0x607, 0x60f, 0x70f, 0x63f}.at(channels);
    std::vector<int> map(channels);
    sf_command(handle, SFC_GET_CHANNEL_MAP_INFO, map.data(), static_cast<int>(channels * sizeof(int)));
    std::uint32_t mask = 0;
    for (const int speaker : map) {
        const auto* found = std::ranges::find(sndfile::speakers, speaker);
        const std::uint32_t bit = 1U << (found - sndfile::speakers.begin());
        if (found == sndfile::speakers.end() || bit <= mask) // A mask has one order only.
            return 0;
        mask |= bit;
    }
    return mask;
}

/// libsndfile shortens a file that is cut off, and says so only in its log: `SSND : 9000 (should be 500)`.
std::optional<double> missingShare(SNDFILE* handle) {
    std::string log(16'384, '\0');
    sf_command(handle, SFC_GET_LOG_INFO, log.data(), static_cast<int>(log.size()));
    for (const std::string_view label : {"SSND : ", "data : ", "Data Size   : "}) {
        const std::size_t at = log.find(label);
        if (at == std::string::npos)
            continue;
        const char* end = log.data() + log.size();
        std::int64_t declared = 0;
        std::int64_t present = 0;
        const std::string_view rest(std::from_chars(&log[at + label.size()], end, declared).ptr, end);
        if (constexpr std::string_view mark = " (should be "; rest.starts_with(mark))
            std::from_chars(rest.data() + mark.size(), end, present);
        // What sox writes into a pipe.
        const bool unknown = declared >= 0x7f00'0000 && declared <= 0x7f00'1000;
        if (present > 0 && declared > present && !unknown)
            return static_cast<double>(declared - present) / static_cast<double>(present);
    }
    return std::nullopt;
}

/// Whether they hold more sound than an encoder pads an MP3 with, rather than tags.
bool startsWithMpeg(std::string_view bytes) {
    constexpr std::size_t id3v1Bytes = 128;
    constexpr sf_count_t paddingFrames = 2304;
    bytes.remove_prefix(bytes.starts_with("TAG") ? std::min(bytes.size(), id3v1Bytes) : 0);
    if (bytes.size() <= id3v1Bytes)
        return false;
    File file = File::scratch();
    file.write(bytes);
    file.seek(0);
    SF_INFO format{};
    sndfile::Handle handle;
    if (const std::scoped_lock lock(sndfile::opening); !handle.open(file, SFM_READ, format))
        return false;
    std::vector<float> samples(static_cast<std::size_t>((paddingFrames + 1) * format.channels));
    return sf_readf_float(handle.get(), samples.data(), paddingFrames + 1) > paddingFrames;
}

class SndfileReader final : public AudioReader {
public:
    SndfileReader(File file, std::string name, Metadata metadata)
        : file_(std::move(file)), name_(std::move(name)) {
        const SF_INFO format = open();
        info_.channels = static_cast<std::size_t>(format.channels);
        info_.sampleRateHz = format.samplerate;
        requireWithinLimits(name_, info_);
        info_.format = formatName(container_) + ", " + formatName(format.format & SF_FORMAT_SUBMASK);
        const int encoding = format.format & SF_FORMAT_SUBMASK;
        info_.mayHoldNan = encoding == SF_FORMAT_FLOAT || encoding == SF_FORMAT_DOUBLE;
        if (format.frames < SF_COUNT_MAX / 1024)
            declaredFrames_ = info_.frames = format.frames;
        if (const std::optional<double> share = missingShare(handle_.get()); share && declaredFrames_)
            *declaredFrames_ +=
                static_cast<std::uint64_t>(std::min(*share * static_cast<double>(format.frames), 1e18));
        if (container_ == SF_FORMAT_MPEG) // Its length is an estimate.
            declaredFrames_.reset();

        info_.metadata = std::move(metadata);
        for (const auto& [id, tag] : sndfile::tags)
            if (const char* text = sf_get_string(handle_.get(), tag))
                info_.metadata.tags.emplace(id, text);
        if (info_.metadata.channelMask == 0)
            info_.metadata.channelMask = channelMask(handle_.get(), format, !places_.empty());
    }

    std::size_t read(Channels to) override {
        std::array<float*, 8> placed{};
        std::ranges::transform(places_, placed.begin(), [&](std::size_t place) { return to[place].data(); });
        if (!places_.empty())
            to = {placed.data(), to.channels(), to.frames()};
        // Where junk follows an MP3's audio, libsndfile drops the whole piece that meets it.
        const std::size_t pieceFrames = container_ == SF_FORMAT_MPEG ? 64 : 4096;
        samples_.resize(pieceFrames * info_.channels + pcmSlackBytes);
        std::size_t done = 0;
        while (done < to.frames() && !ended_) {
            const auto wanted = static_cast<sf_count_t>(std::min(pieceFrames, to.frames() - done));
            const sf_count_t got = sf_readf_float(handle_.get(), samples_.data(), wanted);
            handle_.throwFileError();
            const auto frames = static_cast<std::size_t>(got);
            framesRead_ += frames;
            // An error where the audio ends early is a file cut short. Anywhere else, samples were made up.
            if (sf_error(handle_.get()) != SF_ERR_NO_ERROR &&
                (got == wanted || framesRead_ == info_.frames || !handle_.hasReadToEnd()))
                throw Error(fmt::format("{} is damaged near {:.1f} s", name_, secondsRead()));
            decodePcm(reinterpret_cast<const char*>(samples_.data()), Encoding::f32, to.slice(done, frames));
            done += frames;
            ended_ = got < wanted;
            if (ended_ && hasUnreadAudio())
                throw Error(
                    fmt::format("{} goes on after {:.1f} s, where its header or its first stream ends{}",
                                name_, secondsRead(), advice));
            if (ended_)
                noteEnd(name_, framesRead_);
        }
        return done;
    }

private:
    SF_INFO open() {
        file_.seek(0);
        const std::string start = file_.read(64);
        file_.seek(0);
        SF_INFO format{};
        const std::scoped_lock lock(sndfile::opening);
        if (!handle_.open(file_, SFM_READ, format))
            throw Error(name_ + ' ' + refusal(start));
        container_ = format.format & SF_FORMAT_TYPEMASK;
        places_ = placesFromVorbis(format, start);
        return format;
    }

    /// libsndfile stops where it guessed that an MP3 would end, and after the first of a chain of Ogg
    /// streams.
    bool hasUnreadAudio() {
        if (file_.position() >= file_.size() || (container_ != SF_FORMAT_MPEG && container_ != SF_FORMAT_OGG))
            return false;
        constexpr std::size_t roomForACover = 4 << 20;
        const std::string_view rest = file_.peek(roomForACover);
        return container_ == SF_FORMAT_MPEG ? startsWithMpeg(rest)
                                            : rest.find("OggS") != std::string_view::npos;
    }

    double secondsRead() const { return static_cast<double>(framesRead_) / info_.sampleRateHz; }

    File file_;
    std::string name_;
    sndfile::Handle handle_;
    int container_ = 0;
    std::vector<std::size_t> places_; ///< Empty where the channels stay in order.
    std::vector<float> samples_;
    std::uint64_t framesRead_ = 0;
    bool ended_ = false;
};

} // namespace

std::unique_ptr<AudioReader> openWithSndfile(File file, const std::string& name, Metadata metadata) {
    return std::make_unique<SndfileReader>(std::move(file), name, std::move(metadata));
}

} // namespace longtail
