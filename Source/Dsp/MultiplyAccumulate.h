// The heart of partitioned convolution: past input spectra times partition spectra, summed for each output.
//
// Everything is stored band by band, so that one pass streams through the partitions in order while the few
// kilobytes of input that a band needs stay in the first cache:
//
//     partitions   [band][partition]
//     delay line   [band][slot][input]     a ring; each new block takes the slot before the last one
//
// Reading the partitions is most of the cost, so each is used for several blocks once it is at hand. Where
// many blocks have arrived, those are a tile. Where they come one by one, the partitions after the first need
// no input that is yet to come for the next block either, so they are read for every other block: the lower
// half of the bands for even blocks, the upper half for odd ones.
#pragma once

#include <cstddef>
#include <cstdint>

namespace longtail {

/// One product of an output's sum.
struct Term {
    std::uint32_t partition; ///< Which partition, in bands from the start of its row.
    std::uint32_t delayed;   ///< Which input spectrum: blocks of delay × inputs + input.
};

/// The delay line of a stage with tiles repeats its first `tileBlocks − 1` slots after its last, so that a
/// tile never wraps.
constexpr std::size_t tileBlocks = 4;

/// Partitions are followed by this much padding, which is prefetched and never read.
constexpr std::size_t prefetchFloats = 256;

/// Partitions, and the terms that use them.
struct Products {
    const float* partitions = nullptr;
    std::size_t partitionCount = 0;
    const Term* terms = nullptr;
    const std::uint32_t* termEnds = nullptr; ///< For each output, where its terms end.
};

struct SpectralMatrix {
    Products first; ///< In a stage with tiles, all.
    Products later;
    float* ahead = nullptr; ///< [band][output]: the later partitions' sum for the next block.
    float* delayLine = nullptr;
    std::size_t slots = 0;
    std::size_t repeatedSlots = 0;
    std::size_t inputs = 0;
    std::size_t outputs = 0;
    std::size_t bands = 0;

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
    bool oddBlock = false;
    bool followsOn = false; ///< The block before was multiplied, whole, and has left its sums ahead.
};

/// Any thread; passes over different bands may run at once.
void multiplyAccumulate(const SpectralMatrix& matrix, const MultiplyPass& pass);

/// Writes `count` spectra of `bands` bands, `stride` floats apart, into consecutive partitions of each row.
void storePartitions(const float* spectra, std::size_t stride, std::size_t count, std::size_t bands,
                     float* partitions, std::size_t partitionCount);

} // namespace longtail
