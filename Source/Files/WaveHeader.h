// The chunks of WAV, RF64 and Wave64. We read these ourselves, for pipes, for speed, and because libsndfile
// misreads several forms that real programs write.
#pragma once

#include "Dsp/Pcm.h"
#include "Files/AudioInfo.h"
#include "Files/File.h"

namespace longtail {

struct WaveHeader {
    AudioInfo info;
    std::optional<Encoding> encoding; ///< Empty for compressed audio.
    /// 24 bits in 4 bytes. Writers disagree on which end; `encoding` is the likelier.
    bool hasSpareByte = false;
    std::optional<std::uint64_t> declaredBytes; ///< Of audio; empty when the writer did not know.
    std::optional<std::uint64_t> dataBytes;     ///< How many to read; empty for all that come.
    std::uint64_t strayBytes = 0;               ///< After the audio, in no chunk.
                                  /// A stream with sizes of 32 bits, which say that it ends with its audio.
    bool sizeMayHaveWrapped = false;
    std::string streamedBytes; ///< The header as read from a stream, which cannot go back.
};

constexpr std::size_t waveSignatureBytes = 12;
bool hasWaveSignature(std::string_view start);

/// Leaves the file at the first sample. Throws Error for a damaged header.
WaveHeader readWaveHeader(File& file);

/// For a stream at the declared end of its audio: how much follows, up to `most`, unless a chunk or a tag
/// does.
std::uint64_t strayBytesIn(File& stream, std::size_t most);

/// What follows the two bytes of the format's number in an extensible header.
constexpr std::string_view plainSubformat{"\0\0\0\0\x10\0\x80\0\0\xaa\0\x38\x9b\x71", 14};
constexpr std::string_view bFormatSubformat{"\0\0\x21\x07\xd3\x11\x86\x44\xc8\xc1\xca\0\0\0", 14};

} // namespace longtail
