#include "Dsp/BlockTransform.h"

#include <map>
#include <mutex>
#include <numbers>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "Dsp/BlockTransform.cpp"
#include <hwy/foreach_target.h>

#include "Dsp/Complex-inl.h"

HWY_BEFORE_NAMESPACE();
namespace longtail::HWY_NAMESPACE {

using Tree = BlockTransform::Tree;

// Where a pass gets and puts its numbers. The first and last passes work on the samples themselves.
struct Bands {
    float* data;
    HWY_INLINE Complex load(std::size_t bin) const { return loadBand(data + bandIndex(bin)); }
    HWY_INLINE void store(Complex value, std::size_t bin) const { storeBand(value, data + bandIndex(bin)); }
};

struct WholeBlock {
    const float* samples;
    HWY_INLINE Complex load(std::size_t frame) const { return fromReal(hn::Load(tag, samples + frame)); }
};

struct PartOfBlock {
    const float* samples;
    std::size_t frames;
    HWY_INLINE Complex load(std::size_t frame) const {
        const std::size_t valid = frame < frames ? HWY_MIN(frames - frame, lanes) : 0;
        return fromReal(hn::IfThenElseZero(hn::FirstN(tag, valid), hn::Load(tag, samples + frame)));
    }
};

struct OverlapAdd {
    float* overlap;
    bool advance;
    float* samples;
    HWY_INLINE void store(Complex value, std::size_t frame) const {
        hn::Store(hn::Add(value.re, hn::Load(tag, overlap + frame)), tag, samples + frame);
        if (advance)
            hn::Store(value.im, tag, overlap + frame);
    }
};

struct Four {
    Complex a, b, c, d;
};

/// The polynomial with these four coefficients, at 1, i, −1 and −i.
HWY_INLINE Four butterfly(Complex a, Complex b, Complex c, Complex d) {
    const Complex even = plus(a, c);
    const Complex odd = plus(b, d);
    const Complex near = minus(a, c);
    const Complex far = minus(b, d);
    return {plus(even, odd),
            {hn::Sub(near.re, far.im), hn::Add(near.im, far.re)},
            minus(even, odd),
            {hn::Add(near.re, far.im), hn::Sub(near.im, far.re)}};
}

HWY_INLINE Four rotationsOf(const Tree& tree, std::size_t node) {
    Complex powers[3];
    for (std::size_t k = 0; k < 3; ++k)
        powers[k] = {hn::Set(tag, tree.rotations[node][k].real()),
                     hn::Set(tag, tree.rotations[node][k].imag())};
    return {fromReal(hn::Set(tag, 1.0F)), powers[0], powers[1], powers[2]};
}

HWY_INLINE const float* twistsOf(const Tree& tree, std::size_t node) {
    return tree.twists.data() + 2 * tree.leafSize * (node - tree.rotations.size());
}

template <typename Source>
void forwardNode(const Tree& tree, std::size_t node, std::size_t size, Source source, float* spectrum) {
    if (size == tree.leafSize) {
        alignas(64) float pairs[2 * BlockTransform::largestLeaf];
        const float* twists = twistsOf(tree, node);
        for (std::size_t bin = 0; bin < size; bin += lanes)
            storePairs(times(source.load(bin), loadBand(twists + bandIndex(bin))), pairs + 2 * bin);
        tree.leafFft.forward(pairs, spectrum);
        return;
    }
    const std::size_t quarter = size / 4;
    const Four r = rotationsOf(tree, node);
    const Bands bands{spectrum};
    for (std::size_t bin = 0; bin < quarter; bin += lanes) {
        const Four y =
            butterfly(source.load(bin), times(source.load(bin + quarter), r.b),
                      times(source.load(bin + 2 * quarter), r.c), times(source.load(bin + 3 * quarter), r.d));
        bands.store(y.a, bin);
        bands.store(y.b, bin + quarter);
        bands.store(y.c, bin + 2 * quarter);
        bands.store(y.d, bin + 3 * quarter);
    }
    for (std::size_t k = 0; k < 4; ++k) {
        float* child = spectrum + 2 * k * quarter;
        forwardNode(tree, 4 * node + 1 + k, quarter, Bands{child}, child);
    }
}

template <typename Sink>
void inverseNode(const Tree& tree, std::size_t node, std::size_t size, float* spectrum, Sink sink) {
    if (size == tree.leafSize) {
        alignas(64) float pairs[2 * BlockTransform::largestLeaf];
        const float* twists = twistsOf(tree, node);
        tree.leafFft.inverse(spectrum, pairs);
        for (std::size_t bin = 0; bin < size; bin += lanes)
            sink.store(timesConjugate(loadPairs(pairs + 2 * bin), loadBand(twists + bandIndex(bin))), bin);
        return;
    }
    const std::size_t quarter = size / 4;
    for (std::size_t k = 0; k < 4; ++k) {
        float* child = spectrum + 2 * k * quarter;
        inverseNode(tree, 4 * node + 1 + k, quarter, child, Bands{child});
    }
    const Four r = rotationsOf(tree, node);
    const Bands bands{spectrum};
    for (std::size_t bin = 0; bin < quarter; bin += lanes) {
        // Swapping the second and the fourth runs the butterfly backwards.
        const Four y = butterfly(bands.load(bin), bands.load(bin + 3 * quarter),
                                 bands.load(bin + 2 * quarter), bands.load(bin + quarter));
        sink.store(y.a, bin);
        sink.store(timesConjugate(y.b, r.b), bin + quarter);
        sink.store(timesConjugate(y.c, r.c), bin + 2 * quarter);
        sink.store(timesConjugate(y.d, r.d), bin + 3 * quarter);
    }
}

void forwardBlock(const Tree& tree, const float* samples, std::size_t frames, float* spectrum) {
    if (frames == tree.size)
        forwardNode(tree, 0, tree.size, WholeBlock{samples}, spectrum);
    else
        forwardNode(tree, 0, tree.size, PartOfBlock{samples, frames}, spectrum);
}

void inverseBlock(const Tree& tree, float* spectrum, float* overlap, bool advance, float* samples) {
    inverseNode(tree, 0, tree.size, spectrum, OverlapAdd{overlap, advance, samples});
}

} // namespace longtail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace longtail {
namespace {

HWY_EXPORT(forwardBlock);
HWY_EXPORT(inverseBlock);

std::size_t leafSizeOf(std::size_t size) {
    return size > BlockTransform::largestLeaf ? leafSizeOf(size / 4) : size;
}

/// Fills in the tables for a node that works modulo x^size − e^(i·angle), and for all below it.
void grow(BlockTransform::Tree& tree, std::size_t node, std::size_t size, double angle) {
    if (size == tree.leafSize) {
        float* twists = tree.twists.data() + 2 * size * (node - tree.rotations.size());
        const std::complex<double> step = std::polar(1.0, angle / static_cast<double>(size));
        std::complex<double> twist = 1;
        for (std::size_t bin = 0; bin < size; ++bin, twist *= step) {
            twists[bandIndex(bin)] = static_cast<float>(twist.real());
            twists[bandIndex(bin) + bandBins] = static_cast<float>(twist.imag());
        }
        return;
    }
    for (std::size_t k = 0; k < 3; ++k)
        tree.rotations[node][k] = std::polar(1.0, angle / 4 * static_cast<double>(k + 1));
    for (std::size_t k = 0; k < 4; ++k)
        grow(tree, 4 * node + 1 + k, size / 4, angle / 4 + static_cast<double>(k) * std::numbers::pi / 2);
}

} // namespace

std::shared_ptr<const BlockTransform> BlockTransform::shared(std::size_t size) {
    static std::mutex mutex;
    // Never destroyed: a background thread may still be preparing a response as the process exits.
    static auto& transforms = *new std::map<std::size_t, std::weak_ptr<const BlockTransform>>;
    const std::scoped_lock lock(mutex);
    auto transform = transforms[size].lock();
    if (!transform)
        transforms[size] = transform = std::make_shared<const BlockTransform>(size);
    return transform;
}

BlockTransform::BlockTransform(std::size_t size)
    : tree_{size, leafSizeOf(size), Fft(leafSizeOf(size)), {}, FloatArray(2 * size)} {
    tree_.rotations.resize((size / tree_.leafSize - 1) / 3);
    grow(tree_, 0, size, std::numbers::pi / 2);
}

void BlockTransform::forward(const float* samples, std::size_t frames, float* spectrum) const {
    HWY_DYNAMIC_DISPATCH(forwardBlock)(tree_, samples, frames, spectrum);
}

void BlockTransform::inverse(float* spectrum, float* overlap, bool advance, float* samples) const {
    HWY_DYNAMIC_DISPATCH(inverseBlock)(tree_, spectrum, overlap, advance, samples);
}

} // namespace longtail
#endif
