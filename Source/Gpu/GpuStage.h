// A stage's partitions and past input spectra on an OpenCL device, and the commands for one batch of blocks.
// LiveStage and OfflineStage move the samples and do the waiting.
#pragma once

#include "Gpu/Conveyor.h"
#include "Gpu/TermTable.h"
#include "Gpu/Transform.h"

namespace longtail::gpu {

class GpuStage {
public:
    /// The partitions go up on `conveyor`, which has this stage's size and batch, and a row for each input.
    GpuStage(const std::shared_ptr<Queue>& queue, const Partitions& partitions, std::size_t inputs,
             Conveyor& conveyor);

    // These enqueue and return. Of a job they read only which blocks it has, and its flags.
    void forward(const Job& job, const DeviceSamples& samples);
    void multiply(const Job& job, std::size_t band);
    /// An audible job's samples go to `samples`, as [output][batch × size].
    void inverse(const Job& job, const cl::Buffer& samples);

    std::size_t size() const { return size_; }
    std::size_t bands() const { return bands_.size(); }
    /// The channels that this stage feeds.
    const std::vector<std::size_t>& outputs() const { return outputs_; }
    std::size_t bytes() const { return bytes_; }

private:
    struct Band {
        cl::Buffer partitions;
        cl::Buffer delayLine;
    };

    GpuStage(const std::shared_ptr<Queue>& queue, const Partitions& partitions, std::size_t inputs,
             const TermTable& terms);
    void uploadPartitions(const Partitions& partitions, Conveyor& conveyor);

    std::shared_ptr<Queue> queue_;
    std::size_t bytes_;
    std::size_t size_, batch_, inputs_;
    std::vector<std::size_t> outputs_;
    std::size_t tileBlocks_, groups_, sumRows_, ringRows_;
    std::size_t width_;  // Bins in a band.
    std::size_t slices_; // Parts that each sum is split into.

    cl::Program program_;
    Kernel store_, multiply_, gather_;
    cl::Buffer terms_, groupStarts_;
    cl::Buffer rows_, sums_, overlaps_;
    std::vector<Band> bands_;
    Transform forward_, inverse_;
};

} // namespace longtail::gpu
