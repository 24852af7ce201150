#include "Dsp/MultiplyAccumulate.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "Dsp/MultiplyAccumulate.cpp"
#include <hwy/foreach_target.h>

#include <hwy/cache_control.h>

#include "Dsp/Complex-inl.h"

HWY_BEFORE_NAMESPACE();
namespace longtail::HWY_NAMESPACE {

/// Rounding errors grow with the length of a sum, so long ones are added up from runs of this many terms.
constexpr std::ptrdiff_t runTerms = 128;

/// Vectors side by side in a sum over one block: enough to keep the multipliers busy.
constexpr std::size_t width = HWY_MIN(bandBins / lanes, std::size_t{2});

/// Partitions beyond this many floats come from memory or the last cache, and are asked for ahead of their
/// use.
constexpr std::size_t streamedFloats = std::size_t{1} << 18;

HWY_INLINE void prefetchAfter(const float* band) {

    hwy::Prefetch(band + prefetchFloats);
    hwy::Prefetch(band + prefetchFloats + bandBins);
}

/// One band's operands.
struct Row {
    const float* partitions;
    float* delayLine;
    std::size_t newest; ///< Slot × inputs.
    std::size_t ring;   ///< Slots × inputs.

    HWY_INLINE const float* partition(Term term) const { return partitions + term.partition * bandFloats; }
    HWY_INLINE const float* input(Term term) const {
        const std::size_t index = newest + term.delayed;
        return delayLine + (index < ring ? index : index - ring) * bandFloats;
    }
};

HWY_INLINE Complex loadBins(const float* pairs) {
    return transposePairs(hn::Load(tag, pairs), hn::Load(tag, pairs + lanes));
}

HWY_INLINE void storeSum(Complex sum, bool first, float* pairs) {
    const Complex total = first ? sum : plus(sum, loadBins(pairs));
    const Complex halves = transposePairs(total.re, total.im);
    hn::Store(halves.re, tag, pairs);
    hn::Store(halves.im, tag, pairs + lanes);
}

template <bool Streamed>
HWY_INLINE void sumBlock(const Row& row, const Term* begin, const Term* end, bool first, float* sum) {
    for (std::size_t bin = 0; bin < bandBins; bin += width * lanes) {
        Complex byReal[width];
        Complex byImaginary[width];
        clear(byReal);
        clear(byImaginary);
        for (const Term* term = begin; term != end; ++term) {
            const float* partition = row.partition(*term) + bin;
            const float* input = row.input(*term) + bin;
            if (Streamed && bin == 0)
                prefetchAfter(partition);
            for (std::size_t v = 0; v < width; ++v) {
                const Complex h = loadBand(partition + v * lanes);
                const Complex x = loadBand(input + v * lanes);
                byReal[v] = {hn::MulAdd(h.re, x.re, byReal[v].re), hn::MulAdd(h.re, x.im, byReal[v].im)};
                byImaginary[v] = {hn::NegMulAdd(h.im, x.im, byImaginary[v].re),
                                  hn::MulAdd(h.im, x.re, byImaginary[v].im)};
            }
        }
        for (std::size_t v = 0; v < width; ++v)
            storeSum(plus(byReal[v], byImaginary[v]), first, sum + 2 * (bin + v * lanes));
    }
}

/// `row.newest` is the tile's last block; each one before it lies `slotFloats` further on.
template <std::size_t Blocks>
HWY_INLINE void sumTile(const Row& row, std::size_t slotFloats, const Term* begin, const Term* end,
                        bool first, float* sums, std::size_t stride) {
    for (std::size_t bin = 0; bin < bandBins; bin += lanes) {
        Complex sum[Blocks];
        clear(sum);
        for (const Term* term = begin; term != end; ++term) {
            const Complex h = loadBand(row.partition(*term) + bin);
            const float* input = row.input(*term) + bin;
            if (bin == 0)
                prefetchAfter(row.partition(*term));
            for (std::size_t age = 0; age < Blocks; ++age) {
                const Complex x = loadBand(input + age * slotFloats);
                sum[age] = {hn::NegMulAdd(h.im, x.im, hn::MulAdd(h.re, x.re, sum[age].re)),
                            hn::MulAdd(h.im, x.re, hn::MulAdd(h.re, x.im, sum[age].im))};
            }
        }
        for (std::size_t age = 0; age < Blocks; ++age)
            storeSum(sum[age], first, sums + (Blocks - 1 - age) * stride + 2 * bin);
    }
}

HWY_INLINE void pairsToBand(const float* pairs, float* band) {
    for (std::size_t bin = 0; bin < bandBins; bin += lanes)
        storeBand(loadBins(pairs + 2 * bin), band + bin);
}

/// Calls `sum` for each run of each output's terms.
template <typename Sum>
HWY_INLINE void forEachRun(const SpectralMatrix& matrix, float* spectra, std::size_t stride, Sum sum) {
    const Term* begin = matrix.terms.data();
    for (const std::uint32_t termEnd : matrix.termEnds) {
        const Term* last = matrix.terms.data() + termEnd;
        const Term* end = begin + HWY_MIN(last - begin, runTerms);
        sum(begin, end, true, spectra);
        for (begin = end; HWY_UNLIKELY(begin != last); begin = end) {
            end = begin + HWY_MIN(last - begin, runTerms);
            sum(begin, end, false, spectra);
        }
        spectra += stride;
    }
}

HWY_INLINE std::size_t slotOf(const SpectralMatrix& matrix, const MultiplyPass& pass, std::size_t block) {
    return pass.slot >= block ? pass.slot - block : pass.slot + matrix.slots - block;
}

/// One band of a stage that takes one block at a time.
template <bool Streamed>
HWY_INLINE void passBlock(const SpectralMatrix& matrix, bool multiply, const Row& row, float* spectra) {
    for (std::size_t input = 0; input < matrix.inputs; ++input)
        pairsToBand(spectra + input * matrix.stride, row.delayLine + (row.newest + input) * bandFloats);
    if (!multiply)
        return;
    forEachRun(matrix, spectra, matrix.stride,
               [&](const Term* begin, const Term* end, bool first, float* sum)
                   HWY_ATTR { sumBlock<Streamed>(row, begin, end, first, sum); });
}

/// One band of a stage that takes several. Blocks left over are tiles of one, whose sums have the same order,
/// so that the bits do not depend on how blocks fall into jobs.
HWY_INLINE void passTiles(const SpectralMatrix& matrix, const MultiplyPass& pass, Row row, float* spectra) {
    const std::size_t slotFloats = matrix.inputs * bandFloats;
    for (std::size_t block = 0; block < pass.blocks; ++block) {
        const std::size_t slot = slotOf(matrix, pass, block);
        for (std::size_t input = 0; input < matrix.inputs; ++input) {
            const float* pairs = spectra + (input * matrix.batch + block) * matrix.stride;
            float* band = row.delayLine + slot * slotFloats + input * bandFloats;
            pairsToBand(pairs, band);
            if (slot < matrix.repeatedSlots)
                pairsToBand(pairs, band + matrix.slots * slotFloats);
        }
    }
    if (!pass.multiply)
        return;
    forEachRun(matrix, spectra, matrix.batch * matrix.stride,
               [&](const Term* begin, const Term* end, bool first, float* sums) HWY_ATTR {
                   std::size_t block = 0;
                   for (; block + tileBlocks <= pass.blocks; block += tileBlocks) {
                       row.newest = slotOf(matrix, pass, block + tileBlocks - 1) * matrix.inputs;
                       sumTile<tileBlocks>(row, slotFloats, begin, end, first, sums + block * matrix.stride,
                                           matrix.stride);
                   }
                   for (; block < pass.blocks; ++block) {
                       row.newest = slotOf(matrix, pass, block) * matrix.inputs;
                       sumTile<1>(row, 0, begin, end, first, sums + block * matrix.stride, 0);
                   }
               });
}

enum class Kind { cached, streamed, tiled };

template <Kind Is>
HWY_NOINLINE void passBands(const SpectralMatrix& shared, const MultiplyPass& sharedPass) {
    // Copies, because vector stores may alias anything and would make the compiler read these again and
    // again.
    const SpectralMatrix matrix = shared;
    const MultiplyPass pass = sharedPass;
    const std::size_t partitionFloats = matrix.partitionCount * bandFloats;
    const std::size_t delayFloats = (matrix.slots + matrix.repeatedSlots) * matrix.inputs * bandFloats;
    Row row{matrix.partitions + pass.firstBand * partitionFloats,
            matrix.delayLine + pass.firstBand * delayFloats, pass.slot * matrix.inputs,
            matrix.slots * matrix.inputs};
    if (pass.forget)
        std::fill_n(row.delayLine, (pass.endBand - pass.firstBand) * delayFloats, 0.0F);
    for (std::size_t band = pass.firstBand; band < pass.endBand; ++band) {
        float* spectra = matrix.spectra + band * bandFloats;
        if constexpr (Is == Kind::tiled)
            passTiles(matrix, pass, row, spectra);
        else
            passBlock<Is == Kind::streamed>(matrix, pass.multiply, row, spectra);
        row.partitions += partitionFloats;
        row.delayLine += delayFloats;
    }
}

void multiplyBands(const SpectralMatrix& matrix, const MultiplyPass& pass) {
    if (matrix.batch > 1)
        passBands<Kind::tiled>(matrix, pass);
    else if (matrix.partitionCount * matrix.stride > streamedFloats)
        passBands<Kind::streamed>(matrix, pass);
    else
        passBands<Kind::cached>(matrix, pass);
}

void storeBands(const float* spectra, std::size_t stride, std::size_t count, std::size_t bands,
                float* partitions, std::size_t partitionCount) {
    for (std::size_t band = 0; band < bands; ++band)
        for (std::size_t index = 0; index < count; ++index)
            pairsToBand(spectra + index * stride + band * bandFloats,
                        partitions + (band * partitionCount + index) * bandFloats);
}

} // namespace longtail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace longtail {

HWY_EXPORT(multiplyBands);
HWY_EXPORT(storeBands);

void multiplyAccumulate(const SpectralMatrix& matrix, const MultiplyPass& pass) {
    HWY_DYNAMIC_DISPATCH(multiplyBands)(matrix, pass);
}

void storePartitions(const float* spectra, std::size_t stride, std::size_t count, std::size_t bands,
                     float* partitions, std::size_t partitionCount) {
    HWY_DYNAMIC_DISPATCH(storeBands)(spectra, stride, count, bands, partitions, partitionCount);
}

} // namespace longtail
#endif
