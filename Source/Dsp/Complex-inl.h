// Vectors of complex numbers. Included once for each SIMD target, hence the guard that toggles.
#if defined(LONGTAIL_COMPLEX_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LONGTAIL_COMPLEX_INL
#undef LONGTAIL_COMPLEX_INL
#else
#define LONGTAIL_COMPLEX_INL
#endif

#include "Dsp/Band.h"

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace longtail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<float, bandBins> tag;
constexpr std::size_t lanes = hn::MaxLanes(tag);
using Vector = hn::Vec<decltype(tag)>;

struct Complex {
    Complex() = default; // GCC would compile an implicit one without this target's instructions.
    HWY_INLINE Complex(Vector real, Vector imaginary) : re(real), im(imaginary) {}

    Vector re;
    Vector im;
};

HWY_INLINE Complex fromReal(Vector re) {
    return {re, hn::Zero(tag)};
}

template <std::size_t Count>
HWY_INLINE void clear(Complex (&values)[Count]) {
    for (Complex& value : values)
        value = fromReal(hn::Zero(tag));
}

HWY_INLINE Complex plus(Complex a, Complex b) {
    return {hn::Add(a.re, b.re), hn::Add(a.im, b.im)};
}

HWY_INLINE Complex minus(Complex a, Complex b) {
    return {hn::Sub(a.re, b.re), hn::Sub(a.im, b.im)};
}

HWY_INLINE Complex times(Complex a, Complex b) {
    return {hn::NegMulAdd(a.im, b.im, hn::Mul(a.re, b.re)), hn::MulAdd(a.im, b.re, hn::Mul(a.re, b.im))};
}

HWY_INLINE Complex timesConjugate(Complex a, Complex b) {
    return {hn::MulAdd(a.im, b.im, hn::Mul(a.re, b.re)), hn::NegMulAdd(a.re, b.im, hn::Mul(a.im, b.re))};
}

HWY_INLINE Complex loadBand(const float* re) {
    return {hn::Load(tag, re), hn::Load(tag, re + bandBins)};
}

HWY_INLINE void storeBand(Complex value, float* re) {
    hn::Store(value.re, tag, re);
    hn::Store(value.im, tag, re + bandBins);
}

HWY_INLINE Complex loadPairs(const float* pairs) {
    Complex value;
    hn::LoadInterleaved2(tag, pairs, value.re, value.im);
    return value;
}

/// Two vectors of pairs to real and imaginary parts, and back again. The bins come out of order, which
/// pointwise work does not mind, and no lane has far to go.
HWY_INLINE Complex transposePairs(Vector first, Vector second) {
#if HWY_TARGET == HWY_SCALAR
    return {first, second};
#else
    return {hn::OddEven(hn::DupEven(second), first), hn::OddEven(second, hn::DupOdd(first))};
#endif
}

HWY_INLINE void storePairs(Complex value, float* pairs) {
    hn::StoreInterleaved2(value.re, value.im, tag, pairs);
}

} // namespace longtail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
