// The heart of partitioned convolution: past input spectra times partition spectra, summed for each output.
//
// Everything is stored band by band, so that one pass streams through the partitions in order while the few
// kilobytes of input that a band needs stay in the first cache:
//
//     partitions   [band][partition]
//     delay line   [band][slot][input]     a ring; each new block takes the slot before the last one
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace longtail {

/// One product of an output's sum.
struct Term {
    std::uint32_t partition; ///< Which partition, in bands from the start of its row.
    std::uint32_t delayed;   ///< Which input spectrum: blocks of delay × inputs + input.
};

/// Blocks that are multiplied together, each partition being read once for all. The delay line repeats its
/// first `tileBlocks − 1` slots after its last, so that a tile never wraps.
constexpr std::size_t tileBlocks = 4;

/// The partitions are followed by this much padding, which is prefetched and never read.
constexpr std::size_t prefetchFloats = 256;

struct SpectralMatrix {
    const float* partitions = nullptr;
    std::size_t partitionCount = 0;
    float* delayLine = nullptr;
    std::size_t slots = 0;
    std::size_t repeatedSlots = 0;
    std::size_t inputs = 0;
    std::span<const Term> terms;
    std::span<const std::uint32_t> termEnds; ///< For each output, where its terms end.

    /// Spectra as BlockTransform has them, at `(channel × batch + block) × stride`: the inputs' before the
    /// call, the outputs' after it.
    float* spectra = nullptr;
    std::size_t batch = 1;
    std::size_t stride = 0;
};

struct MultiplyPass {
    std::size_t firstBand = 0;
    std::size_t endBand = 0;
    std::size_t blocks = 1;
    std::size_t slot = 0; ///< The slot of the first block.
    bool forget = false;  ///< Empty the delay line first.
    bool multiply = true; ///< False only stores the blocks.
};

/// Any thread; passes over different bands may run at once.
void multiplyAccumulate(const SpectralMatrix& matrix, const MultiplyPass& pass);

/// Writes `count` spectra of `bands` bands, `stride` floats apart, into consecutive partitions of each row.
void storePartitions(const float* spectra, std::size_t stride, std::size_t count, std::size_t bands,
                     float* partitions, std::size_t partitionCount);

} // namespace longtail
