// Between planar floats and interleaved little-endian samples, vectorised.
#pragma once

#include "Core/Channels.h"

#include <cstdint>

namespace longtail {

enum class Encoding {
    u8,
    s16,
    s24,
    s24Low, ///< In the low three of four bytes, as `arecord -f S24_LE` writes it.
    s32,
    s64,
    f32,
    f64
};

constexpr std::size_t bytesOf(Encoding encoding) {
    constexpr std::size_t bytes[] = {1, 2, 3, 4, 4, 8, 4, 8};
    return bytes[static_cast<std::size_t>(encoding)];
}

/// The most channels that a frame may have.
constexpr std::size_t pcmChannels = 256;

/// The kernels run on whole vectors, and touch up to this many bytes past the end of interleaved data.
constexpr std::size_t pcmSlackBytes = 256;

void decodePcm(const char* bytes, Encoding encoding, Channels to);

struct PcmFormat {
    Encoding encoding = Encoding::f32; ///< `s16`, `s24`, `s32` or `f32`.
    bool widened = false;              ///< Each integer fills the top of four bytes, as libsndfile wants it.
    float gain = 1;
};

/// Integers are rounded and never wrap. 16 bits get triangular dither that depends only on a sample's place
/// in the file, which `firstFrame` gives.
void encodePcm(ConstChannels from, const PcmFormat& format, std::uint64_t firstFrame, char* bytes);

} // namespace longtail
