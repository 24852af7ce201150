#include "Files/WaveHeader.h"

#include "Core/Error.h"
#include "Files/AudioReader.h"

#include <fmt/core.h>

#include <algorithm>

namespace longtail {
namespace {

constexpr std::uint64_t largestMetadata = 32 << 20; // Room for cover art.
constexpr std::uint64_t unknownSize = 0xffff'ffff;

/// Little-endian. What lies past the end counts as zero.
std::uint64_t number(std::string_view bytes, std::size_t first, std::size_t count) {
    std::uint64_t value = 0;
    for (std::size_t index = 0; index < count && first + index < bytes.size(); ++index)
        value |= std::uint64_t{static_cast<unsigned char>(bytes[first + index])} << (8 * index);
    return value;
}

bool isChunkId(std::string_view id) {
    return id.size() == 4 &&
           std::ranges::all_of(id, [](char letter) { return letter >= ' ' && letter <= '~'; });
}

class Parser {
public:
    explicit Parser(File& file) : file_(file) {}

    WaveHeader parse() {
        const std::string start = take(waveSignatureBytes);
        wave64_ = start.starts_with("riff");
        header_.info.format = wave64_ ? "Wave64" : start.starts_with("RIFF") ? "WAV" : "RF64";
        riffBytes_ = number(start, 4, 4) + 8;
        if (wave64_)
            take(28);
        while (readChunk()) {
        }
        if (!dataStart_ || frameBytes_ == 0)
            fail(fmt::format("it has no {} chunk", dataStart_ ? "format" : "audio data"));
        if (file_.size())
            file_.seek(*dataStart_);
        return std::move(header_);
    }

private:
    [[noreturn]] void fail(const std::string& cause) const {
        throw Error(fmt::format("{} is a damaged WAV file: {}", file_.name(), cause));
    }

    std::string take(std::uint64_t count) {
        if (count > largestMetadata || header_.streamedBytes.size() > largestMetadata)
            fail(fmt::format("its header claims {} bytes", header_.streamedBytes.size() + count));
        std::string bytes = file_.read(count);
        if (!file_.size())
            header_.streamedBytes += bytes;
        return bytes;
    }

    std::uint64_t bytesLeft() const { return *file_.size() - std::min(file_.position(), *file_.size()); }
    std::size_t idBytes() const { return wave64_ ? 16 : 4; }
    std::size_t chunkHeadBytes() const { return wave64_ ? 24 : 8; }

    std::uint64_t sizeIn(std::string_view head) const {
        const std::uint64_t size = number(head, idBytes(), chunkHeadBytes() - idBytes());
        return wave64_ ? size - std::min<std::uint64_t>(size, chunkHeadBytes()) : size;
    }

    /// Whether what comes next is a whole chunk, rather than samples or debris.
    bool chunkFollows() {
        const std::string_view head = file_.peek(chunkHeadBytes());
        return head.size() == chunkHeadBytes() && isChunkId(head.substr(0, 4)) && sizeIn(head) < bytesLeft();
    }

    void skipPadding(std::uint64_t size) {
        if (wave64_)
            take((8 - size % 8) % 8);
        else if (size % 2 == 1 && !isChunkId(file_.peek(4))) // Some writers forget it.
            take(1);
    }

    bool readChunk() {
        if (dataStart_ && !chunkFollows()) {
            header_.strayBytes = bytesLeft();
            return false;
        }
        const std::string head = take(chunkHeadBytes());
        if (head.size() < chunkHeadBytes() || ++chunks_ > 10'000)
            return false;
        const std::string id = head.substr(0, 4);
        const std::uint64_t size = sizeIn(head);
        if (id == "data" && !dataStart_)
            return passData(size);

        const bool kept =
            !wave64_ && size <= largestMetadata / 2 && keptBytes_ <= largestMetadata &&
            (id == "LIST" || id == "bext" || id == "iXML" || id == "id3 " || id == "ID3 " || id == "cue ");
        if (id == "fmt ")
            readFormat(take(size));
        else if (id == "ds64")
            longDataBytes_ = number(take(size), 8, 8);
        else if (kept)
            keep(id, take(size));
        else if (file_.size())
            file_.skip(size);
        else
            take(size);
        skipPadding(size);
        return true;
    }

    /// Settles how much audio there is. True when chunks may follow it.
    bool passData(std::uint64_t size) {
        dataStart_ = file_.position();
        if (wave64_ && hasWaveSignature(file_.peek(waveSignatureBytes)))
            fail("its header comes again as audio, which sox does to Wave64 in a pipe; give sox -t wav");
        // What writers put when they cannot know: ffmpeg the largest number, sox and arecord about half of
        // it.
        bool known = wave64_ ? size < std::uint64_t{1} << 62
                             : size != unknownSize && (size < 0x7fff'e000 || size > 0x8000'0000);
        if (longDataBytes_ && size == unknownSize) {
            size = *longDataBytes_;
            known = true;
        }
        if (!file_.size()) {
            if (known && size > 0)
                header_.dataBytes = header_.declaredBytes = size;
            header_.sizeMayHaveWrapped =
                !wave64_ && !longDataBytes_ && ((riffBytes_ - *dataStart_ - size) & unknownSize) <= 1;
            return false;
        }

        const std::uint64_t left = bytesLeft();
        header_.dataBytes = left;
        if (size == 0 ? !chunkFollows() : !known && size > left) // A recorder that crashed leaves 0.
            return false;
        if (size <= left && !wave64_ && !longDataBytes_) // Past 4 GB, some writers let the size wrap.
            size += (left - size) & ~unknownSize;
        file_.skip(size);
        skipPadding(size);
        if (!known && !chunkFollows())
            return false;
        header_.declaredBytes = size;
        header_.dataBytes = std::min(size, left);
        return true;
    }

    void readFormat(std::string_view format) {
        AudioInfo& info = header_.info;
        std::uint64_t kind = number(format, 0, 2);
        std::uint64_t bits = number(format, 14, 2);
        info.channels = number(format, 2, 2);
        info.sampleRateHz = static_cast<double>(number(format, 4, 4));
        const bool extensible = kind == 0xfffe;
        if (format.size() < (extensible ? 40 : 16) || frameBytes_ != 0)
            fail("its format chunk is cut short or repeated");
        requireWithinLimits(file_.name(), info);

        const std::uint64_t width = std::max(number(format, 12, 2) / info.channels, (bits + 7) / 8);
        frameBytes_ = std::max<std::uint64_t>(width * info.channels, 1);
        const bool tight = width == (bits + 7) / 8;
        if (extensible) {
            kind = number(format, 24, 2);
            bits = number(format, 18, 2) == 0 ? bits : number(format, 18, 2);
            info.metadata.channelMask = static_cast<std::uint32_t>(number(format, 20, 4));
            info.metadata.bFormat = format.substr(26, 14) == bFormatSubformat;
        }
        constexpr std::uint64_t integer = 1;
        constexpr std::uint64_t floating = 3;
        if (kind != integer && kind != floating)
            return;

        for (const Encoding encoding : {Encoding::u8, Encoding::s16, Encoding::s24, Encoding::s32,
                                        Encoding::s64, Encoding::f32, Encoding::f64})
            if (bytesOf(encoding) == width && (encoding >= Encoding::f32) == (kind == floating))
                header_.encoding = encoding;
        header_.hasSpareByte = header_.encoding == Encoding::s32 && bits == 24;
        if (header_.hasSpareByte && !tight)
            header_.encoding = Encoding::s24Low;
        else if (!header_.encoding || !tight)
            throw Error(fmt::format("{} holds {}-bit samples in {} bytes each, which cannot be read",
                                    file_.name(), bits, width));
        info.mayHoldNan = kind == floating;
        info.format += fmt::format(", {}-bit{}", bits, kind == floating ? " float" : "");
    }

    void keep(const std::string& id, std::string bytes) {
        keptBytes_ += bytes.size();
        Metadata& metadata = header_.info.metadata;
        if (id != "LIST" || bytes.starts_with("adtl")) {
            metadata.waveChunks.push_back({id, std::move(bytes)});
        } else if (bytes.starts_with("INFO")) {
            for (std::size_t at = 4; at + 8 <= bytes.size() && isChunkId(bytes.substr(at, 4));) {
                const std::size_t size = number(bytes, at + 4, 4);
                const std::string text = bytes.substr(at + 8, size);
                metadata.tags[bytes.substr(at, 4)] = text.substr(0, text.find('\0'));
                at += 8 + size + size % 2;
            }
        }
    }

    File& file_;
    WaveHeader header_;
    bool wave64_ = false;
    std::optional<std::uint64_t> dataStart_;
    std::optional<std::uint64_t> longDataBytes_;
    std::uint64_t riffBytes_ = 0;
    std::uint64_t frameBytes_ = 0;
    std::uint64_t keptBytes_ = 0;
    std::size_t chunks_ = 0;
};

} // namespace

bool hasWaveSignature(std::string_view start) {
    const bool riff = start.starts_with("RIFF") || start.starts_with("RF64") || start.starts_with("BW64");
    return start.size() >= waveSignatureBytes &&
           ((riff && start.substr(8, 4) == "WAVE") || start.starts_with("riff\x2e\x91\xcf\x11"));
}

std::uint64_t strayBytesIn(File& stream, std::size_t most) {
    const std::string_view head = stream.peek(32); // It may lie behind a byte of padding.
    for (std::size_t at = 0; at < 2 && at + 8 <= head.size(); ++at)
        if (const std::string_view rest = head.substr(at);
            rest.starts_with("ID3") || rest.starts_with("APETAGEX") ||
            (isChunkId(rest.substr(0, 4)) && number(rest, 4, 4) <= largestMetadata))
            return 0;
    return head.size() < 32 ? head.size() : stream.peek(most).size();
}

WaveHeader readWaveHeader(File& file) {
    return Parser(file).parse();
}

} // namespace longtail
