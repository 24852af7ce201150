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
    HWY_INLINE const float* input(std::size_t delayed) const {
        const std::size_t index = newest + delayed;
        return delayLine + (index < ring ? index : index - ring) * bandFloats;
    }
};

/// At most `runTerms` of one output's terms.
struct Run {
    const Term* begin;
    const Term* end;
    bool isFirst;
    bool isLast;
};

/// Calls `sum` for each run of an output's terms, and once even if there are none.
template <typename Sum>
HWY_INLINE void forEachRun(const Products& products, std::size_t output, Sum sum) {
    const Term* begin = products.terms + (output == 0 ? 0 : products.termEnds[output - 1]);
    const Term* end = products.terms + products.termEnds[output];
    if (HWY_LIKELY(end - begin <= runTerms))
        return sum(Run{begin, end, true, true});
    for (const Term* from = begin; from != end;) {
        const Term* to = from + HWY_MIN(end - from, runTerms);
        sum(Run{from, to, from == begin, to == end});
        from = to;
    }
}

HWY_INLINE Complex loadBins(const float* pairs) {
    return transposePairs(hn::Load(tag, pairs), hn::Load(tag, pairs + lanes));
}

HWY_INLINE void storeBins(Complex value, float* pairs) {
    const Complex halves = transposePairs(value.re, value.im);
    hn::Store(halves.re, tag, pairs);
    hn::Store(halves.im, tag, pairs + lanes);
}

HWY_INLINE void pairsToBand(const float* pairs, float* band) {
    for (std::size_t bin = 0; bin < bandBins; bin += lanes)
        storeBand(loadBins(pairs + 2 * bin), band + bin);
}

HWY_INLINE Complex multiplyAdd(Complex h, Complex x, Complex sum) {
    return {hn::NegMulAdd(h.im, x.im, hn::MulAdd(h.re, x.re, sum.re)),
            hn::MulAdd(h.im, x.re, hn::MulAdd(h.re, x.im, sum.im))};
}

/// Adds a run to the band `before`. The last run leaves the total in `pairs`, and any other in `band`.
template <bool Streamed>
HWY_INLINE void sumBlock(const Row& row, Run run, const float* before, float* band, float* pairs) {
    for (std::size_t bin = 0; bin < bandBins; bin += width * lanes) {
        Complex sum[width];
        clear(sum);
        for (const Term* term = run.begin; term != run.end; ++term) {
            const float* partition = row.partition(*term) + bin;
            const float* input = row.input(term->delayed) + bin;
            if (Streamed && bin == 0)
                prefetchAfter(partition);
            for (std::size_t v = 0; v < width; ++v)
                sum[v] = multiplyAdd(loadBand(partition + v * lanes), loadBand(input + v * lanes), sum[v]);
        }
        for (std::size_t v = 0, at = bin; v < width; ++v, at += lanes) {
            const Complex total = plus(sum[v], loadBand(before + at));
            run.isLast ? storeBins(total, pairs + 2 * at) : storeBand(total, band + at);
        }
    }
}

/// Sums a run of later partitions for this block and for the next, into two bands.
template <bool Streamed>
HWY_INLINE void sumTwoBlocks(const Row& row, std::size_t inputs, Run run, float* now, float* next) {
    for (std::size_t bin = 0; bin < bandBins; bin += width * lanes) {
        Complex sums[2 * width];
        clear(sums);
        for (const Term* term = run.begin; term != run.end; ++term) {
            const float* partition = row.partition(*term) + bin;
            const float* older = row.input(term->delayed) + bin;
            const float* newer = row.input(term->delayed - inputs) + bin;
            if (Streamed && bin == 0)
                prefetchAfter(partition);
            for (std::size_t v = 0; v < width; ++v) {
                const Complex h = loadBand(partition + v * lanes);
                sums[v] = multiplyAdd(h, loadBand(older + v * lanes), sums[v]);
                sums[width + v] = multiplyAdd(h, loadBand(newer + v * lanes), sums[width + v]);
            }
        }
        for (std::size_t v = 0; v < 2 * width; ++v) {
            float* to = (v < width ? now : next) + bin + v % width * lanes;
            storeBand(run.isFirst ? sums[v] : plus(sums[v], loadBand(to)), to);
        }
    }
}

/// `row.newest` is the tile's last block; each one before it lies `slotFloats` further on.
template <std::size_t Blocks>
HWY_INLINE void sumTile(const Row& row, std::size_t slotFloats, Run run, float* sums, std::size_t stride) {
    for (std::size_t bin = 0; bin < bandBins; bin += lanes) {
        Complex sum[Blocks];
        clear(sum);
        for (const Term* term = run.begin; term != run.end; ++term) {
            const Complex h = loadBand(row.partition(*term) + bin);
            const float* input = row.input(term->delayed) + bin;
            if (bin == 0)
                prefetchAfter(row.partition(*term));
            for (std::size_t age = 0; age < Blocks; ++age)
                sum[age] = multiplyAdd(h, loadBand(input + age * slotFloats), sum[age]);
        }
        for (std::size_t age = 0; age < Blocks; ++age) {
            float* pairs = sums + (Blocks - 1 - age) * stride + 2 * bin;
            storeBins(run.isFirst ? sum[age] : plus(sum[age], loadBins(pairs)), pairs);
        }
    }
}

HWY_INLINE const float* rowOf(const Products& products, std::size_t band) {
    return products.partitions + band * products.partitionCount * bandFloats;
}

/// One band of a stage that takes one block at a time.
template <bool Streamed>
HWY_INLINE void passBlock(const SpectralMatrix& matrix, const MultiplyPass& pass, std::size_t band,
                          const Row& row) {
    alignas(64) static constexpr float silence[bandFloats] = {};
    float* spectra = matrix.spectra + band * bandFloats;
    for (std::size_t input = 0; input < matrix.inputs; ++input)
        pairsToBand(spectra + input * matrix.stride, row.delayLine + (row.newest + input) * bandFloats);
    if (!pass.multiply)
        return;

    const Row laterRow{rowOf(matrix.later, band), row.delayLine, row.newest, row.ring};
    const bool readsLater = !pass.followsOn || pass.oddBlock == (2 * band >= matrix.bands);
    for (std::size_t output = 0; output < matrix.outputs; ++output) {
        alignas(64) float now[bandFloats];
        const float* before = silence;
        if (matrix.later.partitionCount > 0) {
            float* ahead = matrix.ahead + (band * matrix.outputs + output) * bandFloats;
            if (readsLater)
                forEachRun(matrix.later, output, [&](Run run) HWY_ATTR {
                    sumTwoBlocks<Streamed>(laterRow, matrix.inputs, run, now, ahead);
                });
            before = readsLater ? now : ahead;
        }
        forEachRun(matrix.first, output, [&](Run run) HWY_ATTR {
            sumBlock<Streamed>(row, run, run.isFirst ? before : now, now, spectra + output * matrix.stride);
        });
    }
}

HWY_INLINE std::size_t slotOf(const SpectralMatrix& matrix, const MultiplyPass& pass, std::size_t block) {
    return pass.slot >= block ? pass.slot - block : pass.slot + matrix.slots - block;
}

/// One band of a stage that takes several. Blocks left over are tiles of one, whose sums have the same order,
/// so that the bits do not depend on how blocks fall into jobs.
HWY_INLINE void passTiles(const SpectralMatrix& matrix, const MultiplyPass& pass, std::size_t band, Row row) {
    float* spectra = matrix.spectra + band * bandFloats;
    const std::size_t slotFloats = matrix.inputs * bandFloats;
    for (std::size_t block = 0; block < pass.blocks; ++block) {
        const std::size_t slot = slotOf(matrix, pass, block);
        for (std::size_t input = 0; input < matrix.inputs; ++input) {
            const float* pairs = spectra + (input * matrix.batch + block) * matrix.stride;
            float* to = row.delayLine + slot * slotFloats + input * bandFloats;
            pairsToBand(pairs, to);
            if (slot < matrix.repeatedSlots)
                pairsToBand(pairs, to + matrix.slots * slotFloats);
        }
    }
    for (std::size_t output = 0; pass.multiply && output < matrix.outputs; ++output)
        forEachRun(matrix.first, output, [&](Run run) HWY_ATTR {
            float* sums = spectra + output * matrix.batch * matrix.stride;
            std::size_t block = 0;
            for (; block + tileBlocks <= pass.blocks; block += tileBlocks) {
                row.newest = slotOf(matrix, pass, block + tileBlocks - 1) * matrix.inputs;
                sumTile<tileBlocks>(row, slotFloats, run, sums + block * matrix.stride, matrix.stride);
            }
            for (; block < pass.blocks; ++block) {
                row.newest = slotOf(matrix, pass, block) * matrix.inputs;
                sumTile<1>(row, 0, run, sums + block * matrix.stride, 0);
            }
        });
}

enum class Kind { cached, streamed, tiled };

template <Kind Is>
HWY_NOINLINE HWY_FLATTEN void passBands(const SpectralMatrix& shared, const MultiplyPass& sharedPass) {
    // Copies, because vector stores may alias anything and would make the compiler read these again and
    // again.
    const SpectralMatrix matrix = shared;
    const MultiplyPass pass = sharedPass;
    const std::size_t delayFloats = (matrix.slots + matrix.repeatedSlots) * matrix.inputs * bandFloats;
    if (pass.forget)
        std::fill(matrix.delayLine + pass.firstBand * delayFloats,
                  matrix.delayLine + pass.endBand * delayFloats, 0.0F);
    for (std::size_t band = pass.firstBand; band < pass.endBand; ++band) {
        const Row row{rowOf(matrix.first, band), matrix.delayLine + band * delayFloats,
                      pass.slot * matrix.inputs, matrix.slots * matrix.inputs};
        if constexpr (Is == Kind::tiled)
            passTiles(matrix, pass, band, row);
        else
            passBlock<Is == Kind::streamed>(matrix, pass, band, row);
    }
}

void multiplyBands(const SpectralMatrix& matrix, const MultiplyPass& pass) {
    if (matrix.batch > 1)
        passBands<Kind::tiled>(matrix, pass);
    else if ((matrix.first.partitionCount + matrix.later.partitionCount) * matrix.stride > streamedFloats)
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
