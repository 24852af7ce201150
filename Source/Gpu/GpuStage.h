// A stage on an OpenCL device. Partitions and past input spectra stay there; only samples cross the bus.
// A long job is one piece for each band of bins, so that a short stage never waits long for the device.
#pragma once

#include "Gpu/FftPlan.h"
#include "Gpu/InputRing.h"
#include "Gpu/TermTable.h"

namespace longtail::gpu {

class GpuStage final : public StageRunner {
public:
    GpuStage(const std::shared_ptr<Queue>& queue, std::shared_ptr<InputRing> input,
             const cl::Program& program, const Partitions& partitions, const TermTable& terms);

    PieceCounts pieces() const override { return {1, bands_.size(), 1}; }
    void run(const Job& job, Phase phase, std::size_t piece) override;
    std::size_t bytes() const override { return bytes_; }

private:
    struct Band {
        cl::Buffer partitions;
        cl::Buffer delayLine;
    };

    cl::Buffer allocate(std::size_t floats);
    void transformPartitions(const Partitions& partitions);
    void forward(const Job& job);
    void multiply(const Job& job, std::size_t band);
    void inverse(const Job& job);

    std::shared_ptr<Queue> queue_;
    std::shared_ptr<InputRing> input_;
    std::size_t bytes_ = 0;
    std::size_t size_, batch_, inputs_;
    std::vector<std::size_t> outputs_; // The channels that this stage feeds.
    std::size_t tileBlocks_, groups_, sumRows_, ringRows_;
    std::size_t width_;  // Bins in a band.
    std::size_t slices_; // Parts that each sum is split into.

    Kernel twist_, store_, multiply_, gather_, overlapAdd_;
    cl::Buffer twists_, terms_, groupStarts_;
    cl::Buffer rows_, sums_, overlaps_, samples_;
    std::vector<Band> bands_;
    FftPlan forwardFft_, inverseFft_;
    PinnedArray staging_; // A job's input on its way up, then its output on its way down.
    double bandSeconds_ = 0, endSeconds_ = 0;
};

} // namespace longtail::gpu
