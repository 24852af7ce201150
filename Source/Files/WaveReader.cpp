#include "Files/WaveReader.h"

#include "Core/Error.h"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

namespace longtail {
namespace {

class WaveReader final : public AudioReader {
public:
    WaveReader(File file, WaveHeader header)
        : file_(std::move(file)), encoding_(*header.encoding), hasSpareByte_(header.hasSpareByte),
          sizeMayHaveWrapped_(header.sizeMayHaveWrapped),
          frameBytes_(header.info.channels * bytesOf(encoding_)),
          dataBytes_(header.dataBytes.value_or(std::numeric_limits<std::uint64_t>::max())) {
        info_ = std::move(header.info);
        if (header.dataBytes)
            info_.frames = framesLeft();
        info_.framesAreCertain = file_.size().has_value();
        if (header.declaredBytes)
            declaredFrames_ = *header.declaredBytes / frameBytes_;
        noteStray(header.strayBytes);
    }

    std::size_t read(Channels to) override {
        constexpr std::size_t cachedBytes = 96 << 10;
        bytes_.resize(cachedBytes + pcmSlackBytes);
        std::size_t done = 0;
        while (done < to.frames() && !ended_) {
            const std::size_t wanted = std::min<std::uint64_t>(
                std::min(to.frames() - done, cachedBytes / frameBytes_), framesLeft());
            const std::size_t frames =
                file_.read(std::span(bytes_).first(wanted * frameBytes_)) / frameBytes_;
            if (hasSpareByte_)
                findSpareByte(std::span(bytes_).first(frames * frameBytes_));
            decodePcm(bytes_.data(), encoding_, to.slice(done, frames));
            done += frames;
            framesRead_ += frames;
            if (framesLeft() == 0 && sizeMayHaveWrapped_)
                lookPastTheEnd();
            ended_ = frames < wanted || framesLeft() == 0;
            if (ended_)
                noteEnd(file_.name(), framesRead_);
        }
        return done;
    }

    bool canSeek() const override { return info_.framesAreCertain && !hasSpareByte_; }

    void seek(std::uint64_t frame) override {
        file_.seek(file_.position() - framesRead_ * frameBytes_ + frame * frameBytes_);
        framesRead_ = frame;
        ended_ = false;
    }

private:
    std::uint64_t framesLeft() const { return dataBytes_ / frameBytes_ - framesRead_; }

    /// Past 4 GB, sox lets the size wrap. A stream shows that only by going on.
    void lookPastTheEnd() {
        constexpr std::size_t tooMuchForATag = 1 << 20;
        if (const std::uint64_t stray = strayBytesIn(file_, tooMuchForATag); stray < tooMuchForATag)
            return noteStray(stray);
        dataBytes_ += std::uint64_t{1} << 32;
        warnings_ = {file_.name() +
                     " goes on past the size that its header declares, and is read to its end"};
    }

    void noteStray(std::uint64_t bytes) {
        constexpr std::uint64_t debris = 1024; // Such as an ID3v1 tag.
        if (bytes > debris)
            warnings_.push_back(fmt::format("{} goes on for {} bytes after the end that its header declares; "
                                            "they are not read",
                                            file_.name(), bytes));
    }

    /// The spare byte is zero, or at the top it may repeat the sign. Silence fits both ends and decides
    /// nothing.
    void findSpareByte(std::span<const char> bytes) {
        bool atBottom = true;
        bool atTop = true;
        for (std::size_t at = 0; at < bytes.size(); at += 4) {
            atBottom &= bytes[at] == 0;
            atTop &= bytes[at + 3] == 0 || (bytes[at + 3] == '\xff' && (bytes[at + 2] & 0x80) != 0);
        }
        if (encoding_ == Encoding::s24Low && !atTop && (decided_ || !atBottom))
            throw Error(file_.name() + " holds 24-bit samples in 4 bytes each, in no order that can be told");
        if (!decided_ && !(atTop && atBottom)) {
            encoding_ = atTop ? Encoding::s24Low : Encoding::s32;
            decided_ = true;
        }
    }

    File file_;
    Encoding encoding_;
    bool hasSpareByte_;
    bool sizeMayHaveWrapped_;
    bool decided_ = false;
    std::size_t frameBytes_;
    std::uint64_t dataBytes_;
    std::uint64_t framesRead_ = 0;
    bool ended_ = false;
    std::vector<char> bytes_;
};

} // namespace

std::unique_ptr<AudioReader> openWave(File file, WaveHeader header) {
    return std::make_unique<WaveReader>(std::move(file), std::move(header));
}

} // namespace longtail
