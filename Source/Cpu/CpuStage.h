// A stage on the CPU. Its pieces are groups of inputs, ranges of bands, and groups of outputs.
#pragma once

#include "Core/Buffer.h"
#include "Dsp/BlockTransform.h"
#include "Dsp/MultiplyAccumulate.h"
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
    void listTerms(const Partitions& partitions);
    void transformPartitions(const Partitions& partitions, std::size_t threads);

    void forward(const Job& job, std::size_t piece);
    void multiply(const Job& job, std::size_t piece);
    void inverse(const Job& job, std::size_t piece);
    float* spectrum(std::size_t row, std::size_t block);

    std::size_t size_;
    std::shared_ptr<const BlockTransform> transform_;
    std::vector<std::size_t> inputs_; // The channels that this stage uses.
    std::vector<std::size_t> outputs_;
    std::vector<Term> terms_;
    std::vector<std::uint32_t> termEnds_;
    FloatArray partitions_;
    FloatArray delayLine_;
    FloatArray spectra_;
    Buffer overlaps_;
    SpectralMatrix matrix_;
    PieceCounts pieces_{1, 1, 1};
};

} // namespace longtail
