// Each conversion is two passes, one for the order of samples and one for their encoding, over a piece that
// stays in the first cache.
#include "Dsp/Pcm.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "Dsp/Pcm.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace longtail::HWY_NAMESPACE {

static_assert(std::endian::native == std::endian::little);

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<float, 16> floats;
constexpr hn::RebindToSigned<decltype(floats)> integers;
constexpr std::size_t pieceSamples = 8 * pcmChannels;

template <typename Sample>
using Piece = std::array<Sample, pieceSamples + 16>;

/// A plain loop, which the compiler vectorises for each target.
template <typename Stored, typename Convert>
HWY_INLINE void convertEach(const char* HWY_RESTRICT bytes, std::size_t count, float* HWY_RESTRICT to,
                            Convert convert) {
    for (std::size_t index = 0; index < count; ++index) {
        Stored stored;
        std::memcpy(&stored, bytes + index * sizeof stored, sizeof stored);
        to[index] = convert(stored);
    }
}

void decode24(const char* bytes, std::size_t count, float* to) {
#if HWY_TARGET == HWY_SCALAR
    for (std::size_t index = 0; index < count; ++index)
        convertEach<std::int32_t>(bytes + 3 * index, 1, to + index,
                                  [](std::int32_t word) { return static_cast<float>(word << 8) * 0x1p-31F; });
#else
    const hn::Full128<std::uint8_t> sixteen;
    const hn::Full128<float> four;
    alignas(16) constexpr std::uint8_t spread[] = {128, 0, 1, 2, 128, 3, 4, 5, 128, 6, 7, 8, 128, 9, 10, 11};
    for (std::size_t index = 0; index < count; index += 4) {
        const auto packed = hn::LoadU(sixteen, reinterpret_cast<const std::uint8_t*>(bytes) + 3 * index);
        const auto words = hn::BitCast(hn::Full128<std::int32_t>(),
                                       hn::TableLookupBytesOr0(packed, hn::Load(sixteen, spread)));
        hn::StoreU(hn::Mul(hn::ConvertTo(four, words), hn::Set(four, 0x1p-31F)), four, to + index);
    }
#endif
}

void decode(const char* bytes, Encoding encoding, std::size_t count, float* to) {
    switch (encoding) {
    case Encoding::u8:
        return convertEach<std::uint8_t>(bytes, count, to,
                                         [](int at) { return static_cast<float>(at - 128) * 0x1p-7F; });
    case Encoding::s16:
        return convertEach<std::int16_t>(bytes, count, to, [](float at) { return at * 0x1p-15F; });
    case Encoding::s24:
        return decode24(bytes, count, to);
    case Encoding::s24Low:
        return convertEach<std::int32_t>(bytes, count, to,
                                         [](int at) { return static_cast<float>(at << 8) * 0x1p-31F; });
    case Encoding::s32:
        return convertEach<std::int32_t>(bytes, count, to,
                                         [](int at) { return static_cast<float>(at) * 0x1p-31F; });
    case Encoding::s64:
        return convertEach<std::int64_t>(bytes, count, to,
                                         [](auto at) { return static_cast<float>(at) * 0x1p-63F; });
    case Encoding::f32:
        return convertEach<float>(bytes, count, to, [](float at) { return at; });
    case Encoding::f64:
        return convertEach<double>(bytes, count, to, [](double at) { return static_cast<float>(at); });
    }
}

void deinterleave(const float* from, Channels to) {
    const std::size_t channels = to.channels();
    std::size_t done = 0;
    if (channels == 2) {
        float* const lefts = to[0].data();
        float* const rights = to[1].data();
        for (; done + hn::Lanes(floats) <= to.frames(); done += hn::Lanes(floats)) {
            hn::Vec<decltype(floats)> left;
            hn::Vec<decltype(floats)> right;
            hn::LoadInterleaved2(floats, from + 2 * done, left, right);
            hn::StoreU(left, floats, lefts + done);
            hn::StoreU(right, floats, rights + done);
        }
    }
    for (std::size_t channel = 0; channel < channels; ++channel) {
        const std::span<float> samples = to[channel];
        for (std::size_t frame = done; frame < samples.size(); ++frame)
            samples[frame] = from[frame * channels + channel];
    }
}

void interleave(ConstChannels from, float* to) {
    const std::size_t channels = from.channels();
    std::size_t done = 0;
    if (channels == 2) {
        const float* const lefts = from[0].data();
        const float* const rights = from[1].data();
        for (; done + hn::Lanes(floats) <= from.frames(); done += hn::Lanes(floats))
            hn::StoreInterleaved2(hn::LoadU(floats, lefts + done), hn::LoadU(floats, rights + done), floats,
                                  to + 2 * done);
    }
    for (std::size_t channel = 0; channel < channels; ++channel) {
        const std::span<const float> samples = from[channel];
        for (std::size_t frame = done; frame < samples.size(); ++frame)
            to[frame * channels + channel] = samples[frame];
    }
}

/// The difference of the two halves of a hash of each sample's number: triangular, between −1 and 1.
HWY_INLINE auto dither(std::uint32_t firstSample) {
    const hn::RebindToUnsigned<decltype(floats)> words;
    auto hash =
        hn::Mul(hn::Add(hn::Iota(words, 1), hn::Set(words, firstSample)), hn::Set(words, 0x9e37'79b1U));
    hash = hn::Mul(hn::Xor(hash, hn::ShiftRight<15>(hash)), hn::Set(words, 0x85eb'ca6bU));
    hash = hn::Mul(hn::Xor(hash, hn::ShiftRight<13>(hash)), hn::Set(words, 0xc2b2'ae35U));
    hash = hn::Xor(hash, hn::ShiftRight<16>(hash));
    const auto high = hn::BitCast(integers, hn::ShiftRight<16>(hash));
    const auto low = hn::BitCast(integers, hn::And(hash, hn::Set(words, 0xffffU)));
    return hn::Mul(hn::ConvertTo(floats, hn::Sub(high, low)), hn::Set(floats, 0x1p-16F));
}

/// Leaves each integer in the top of its word.
template <int Bits>
HWY_INLINE void quantise(const float* from, std::size_t count, float gain, std::uint64_t firstSample,
                         std::int32_t* to) {
    constexpr auto fullScale = static_cast<float>(std::uint64_t{1} << (Bits - 1));
    constexpr float highest = fullScale - (Bits == 32 ? 128 : 1); // Floats step by 128 up there.
    for (std::size_t index = 0; index < count; index += hn::Lanes(floats)) {
        auto scaled = hn::Mul(hn::LoadU(floats, from + index), hn::Set(floats, gain * fullScale));
        if constexpr (Bits == 16)
            scaled = hn::Add(scaled, dither(static_cast<std::uint32_t>(firstSample + index)));
        const auto rounded =
            hn::NearestInt(hn::Clamp(scaled, hn::Set(floats, -fullScale), hn::Set(floats, highest)));
        hn::StoreU(hn::ShiftLeft<32 - Bits>(rounded), integers, to + index);
    }
}

/// Keeps the top `width` bytes of each word.
void pack(const std::int32_t* from, std::size_t count, std::size_t width, char* bytes) {
#if HWY_TARGET == HWY_SCALAR
    for (std::size_t index = 0; index < count; ++index)
        std::memcpy(bytes + width * index, reinterpret_cast<const char*>(from + index + 1) - width, width);
#else
    const hn::Full128<std::uint8_t> sixteen;
    alignas(16) constexpr std::uint8_t tops[3][16] = {{2, 3, 6, 7, 10, 11, 14, 15},
                                                      {1, 2, 3, 5, 6, 7, 9, 10, 11, 13, 14, 15},
                                                      {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}};
    const auto order = hn::Load(sixteen, tops[width - 2]);
    for (std::size_t index = 0; index < count; index += 4) {
        const auto words = hn::LoadU(sixteen, reinterpret_cast<const std::uint8_t*>(from + index));
        hn::StoreU(hn::TableLookupBytes(words, order), sixteen,
                   reinterpret_cast<std::uint8_t*>(bytes) + width * index);
    }
#endif
}

void decodeAll(const char* bytes, Encoding encoding, Channels to) {
    alignas(64) Piece<float> samples;
    const std::size_t channels = to.channels();
    for (std::size_t first = 0; first < to.frames(); first += pieceSamples / channels) {
        const Channels piece = to.slice(first, std::min(pieceSamples / channels, to.frames() - first));
        decode(bytes + first * channels * bytesOf(encoding), encoding, piece.frames() * channels,
               samples.data());
        deinterleave(samples.data(), piece);
    }
}

void encodeAll(ConstChannels from, const PcmFormat& format, std::uint64_t firstFrame, char* bytes) {
    alignas(64) Piece<float> samples{};
    alignas(64) Piece<std::int32_t> words{};
    const std::size_t channels = from.channels();
    const std::size_t width = format.widened ? 4 : bytesOf(format.encoding);
    for (std::size_t first = 0; first < from.frames(); first += pieceSamples / channels) {
        const ConstChannels piece =
            from.slice(first, std::min(pieceSamples / channels, from.frames() - first));
        const std::size_t count = piece.frames() * channels;
        const std::uint64_t firstSample = (firstFrame + first) * channels;
        char* const to = bytes + first * channels * width;
        interleave(piece, samples.data());
        if (format.encoding == Encoding::f32) {
            std::for_each_n(samples.data(), count, [gain = format.gain](float& sample) { sample *= gain; });
            std::memcpy(to, samples.data(), count * sizeof(float));
            continue;
        }
        if (format.encoding == Encoding::s16)
            quantise<16>(samples.data(), count, format.gain, firstSample, words.data());
        else if (format.encoding == Encoding::s24)
            quantise<24>(samples.data(), count, format.gain, firstSample, words.data());
        else
            quantise<32>(samples.data(), count, format.gain, firstSample, words.data());
        pack(words.data(), count, width, to);
    }
}

} // namespace longtail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace longtail {

HWY_EXPORT(decodeAll);
HWY_EXPORT(encodeAll);

void decodePcm(const char* bytes, Encoding encoding, Channels to) {
    HWY_DYNAMIC_DISPATCH(decodeAll)(bytes, encoding, to);
}

void encodePcm(ConstChannels from, const PcmFormat& format, std::uint64_t firstFrame, char* bytes) {
    HWY_DYNAMIC_DISPATCH(encodeAll)(from, format, firstFrame, bytes);
}

} // namespace longtail
#endif
