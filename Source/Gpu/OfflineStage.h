// Runs a device's stage for the highest throughput: a job of any length passes on a conveyor.
#pragma once

#include "Gpu/GpuStage.h"

namespace longtail::gpu {

class OfflineStage final : public StageRunner {
public:
    OfflineStage(const std::shared_ptr<Queue>& queue, const Partitions& partitions, std::size_t inputs,
                 std::size_t threads);

    PieceCounts pieces() const override { return {1, 1, 1}; }
    /// The whole job is done in its last phase.
    void run(const Job& job, Phase phase, std::size_t piece) override;
    std::size_t bytes() const override { return stage_.bytes(); }

private:
    void enqueueLoad(const Job& job, std::size_t firstBlock, std::size_t frames, const cl::Buffer& samples);

    std::shared_ptr<Context> context_;
    std::size_t loadFrames_;
    Conveyor conveyor_;
    GpuStage stage_;
};

} // namespace longtail::gpu
