// A stage on the CPU. Its pieces are groups of inputs, ranges of bands, and groups of outputs.
#pragma once

#include "Core/Buffer.h"
#include "Cpu/ProductTable.h"
#include "Plan/Backend.h"

namespace longtail {

class CpuStage final : public StageRunner {
public:
    /// Transforms the partitions, on up to `threads` threads where they are many.
    CpuStage(const Partitions& partitions, std::size_t threads);

    PieceCounts pieces() const override { return pieces_; }
    void run(const Job& job, Phase phase, std::size_t piece) override;
    std::size_t bytes() const override;

private:
    void forward(const Job& job, std::size_t piece);
    void multiply(const Job& job, std::size_t piece);
    void inverse(const Job& job, std::size_t piece);
    float* spectrum(std::size_t row, std::size_t block);

    std::size_t size_;
    std::shared_ptr<const BlockTransform> transform_;
    std::vector<std::size_t> inputs_; // The channels that this stage uses.
    std::vector<std::size_t> outputs_;
    ProductTable first_;
    ProductTable later_;
    FloatArray ahead_;
    Frame aheadFor_ = -1; // The block that `ahead_` holds sums for.
    FloatArray delayLine_;
    FloatArray spectra_;
    Buffer overlaps_;
    SpectralMatrix matrix_;
    PieceCounts pieces_{1, 1, 1};
};

} // namespace longtail
