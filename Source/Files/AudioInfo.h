// What an audio file says about itself.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace longtail {

/// What travels from an input to its output.
struct Metadata {
    struct Chunk {
        std::string id;
        std::string bytes;
    };

    /// By their names in WAV: `INAM` is the title, `IART` the artist.
    std::map<std::string, std::string> tags;
    std::vector<Chunk> waveChunks; ///< The broadcast extension, iXML, ID3 and markers.
    std::uint32_t channelMask = 0; ///< The speakers, as WAV numbers them; 0 if unknown.
    bool bFormat = false;
};

struct AudioInfo {
    std::size_t channels = 0;
    double sampleRateHz = 0;
    std::optional<std::uint64_t> frames; ///< How many to expect. The data may end sooner or later,
    bool framesAreCertain = false;       ///< unless this says otherwise.
    bool mayHoldNan = false;             ///< The samples are floating-point.
    std::string format;                  ///< For display: `WAV, 24-bit`.
    Metadata metadata;
};

} // namespace longtail
