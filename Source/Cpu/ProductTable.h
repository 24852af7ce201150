// Some of a stage's terms with the spectra of their partitions, laid out for the multiply-accumulate kernel.
#pragma once

#include "Dsp/BlockTransform.h"
#include "Dsp/MultiplyAccumulate.h"
#include "Plan/Partitions.h"

namespace longtail {

class ProductTable {
public:
    /// Takes the terms whose delay is from `firstDelay` up to `endDelay`. `inputs` lists the stage's input
    /// channels, in order. Transforms on up to `threads` threads where the partitions are many.
    ProductTable(const Partitions& partitions, std::size_t firstDelay, std::size_t endDelay,
                 std::span<const std::size_t> inputs, const BlockTransform& transform, std::size_t threads);

    Products view() const { return {spectra_.data(), sources_.size(), terms_.data(), termEnds_.data()}; }
    std::size_t bytes() const { return spectra_.bytes() + terms_.size() * sizeof(Term); }

private:
    void transformAll(const Partitions& partitions, const BlockTransform& transform, std::size_t threads);

    std::vector<std::size_t> sources_; // For each of our partitions, its number in the stage.
    std::vector<Term> terms_;
    std::vector<std::uint32_t> termEnds_;
    FloatArray spectra_;
};

} // namespace longtail
