#include "Dsp/Samples.h"

#include <algorithm>
#include <cstdint>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "Dsp/Samples.cpp"
#include <hwy/foreach_target.h>

#include <hwy/cache_control.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace longtail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// Each pass runs over whole vectors, then over the rest with vectors of one lane.
constexpr hn::ScalableTag<float> wide;
constexpr hn::CappedTag<float, 1> single;

template <typename Tag>
HWY_INLINE bool copyFiniteRange(Tag tag, const float* from, float* to, std::size_t begin, std::size_t end) {
    auto peak = hn::Zero(tag);
    for (std::size_t index = begin; index < end; index += hn::Lanes(tag)) {
        const auto sample = hn::LoadU(tag, from + index);
        const auto finite = hn::IfThenElseZero(hn::Lt(hn::Abs(sample), hn::Set(tag, sampleLimit)), sample);
        hn::StoreU(finite, tag, to + index);
        peak = hn::Max(peak, hn::Abs(finite));
    }
    return !hn::AllTrue(tag, hn::Eq(peak, hn::Zero(tag)));
}

template <typename Tag>
HWY_INLINE void addRange(Tag tag, const float* from, float* to, std::size_t begin, std::size_t end) {
    for (std::size_t index = begin; index < end; index += hn::Lanes(tag))
        hn::StoreU(hn::Add(hn::LoadU(tag, from + index), hn::LoadU(tag, to + index)), tag, to + index);
}

bool copyFiniteAll(const float* from, float* to, std::size_t count) {
    const std::size_t whole = count - count % hn::Lanes(wide);
    const bool sounding = copyFiniteRange(wide, from, to, 0, whole);
    return copyFiniteRange(single, from, to, whole, count) || sounding;
}

void addAll(const float* from, float* to, std::size_t count) {
    const std::size_t whole = count - count % hn::Lanes(wide);
    addRange(wide, from, to, 0, whole);
    addRange(single, from, to, whole, count);
}

void streamAll(const float* from, float* to, std::size_t count) {
    const std::size_t lanes = hn::Lanes(wide);
    const std::size_t misplaced = reinterpret_cast<std::uintptr_t>(to) / sizeof(float) % lanes;
    std::size_t index = std::min(count, (lanes - misplaced) % lanes);
    std::copy_n(from, index, to);
    for (; index + lanes <= count; index += lanes)
        hn::Stream(hn::LoadU(wide, from + index), wide, to + index);
    std::copy(from + index, from + count, to + index);
    hwy::FlushStream();
}

} // namespace longtail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace longtail {

HWY_EXPORT(copyFiniteAll);
HWY_EXPORT(addAll);
HWY_EXPORT(streamAll);

bool copyFinite(std::span<const float> from, float* to) {
    return HWY_DYNAMIC_DISPATCH(copyFiniteAll)(from.data(), to, from.size());
}

void streamSamples(std::span<const float> from, float* to) {

    HWY_DYNAMIC_DISPATCH(streamAll)(from.data(), to, from.size());
}

void addSamples(std::span<const float> from, float* to) {
    HWY_DYNAMIC_DISPATCH(addAll)(from.data(), to, from.size());
}

} // namespace longtail
#endif
