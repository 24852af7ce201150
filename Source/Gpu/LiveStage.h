// Runs a device's stage for the least host time: one queue, few commands, and sleep while they run.
// A long job is one piece for each band of bins, so that a short stage never waits long for the device.
#pragma once

#include "Gpu/GpuStage.h"
#include "Gpu/InputRing.h"

namespace longtail::gpu {

class LiveStage final : public StageRunner {
public:
    LiveStage(std::shared_ptr<Queue> queue, std::shared_ptr<InputRing> input, const Partitions& partitions,
              std::size_t threads);
    ~LiveStage() override { queue_->drain(); }

    PieceCounts pieces() const override { return {1, stage_.bands(), 1}; }
    void run(const Job& job, Phase phase, std::size_t piece) override;
    std::size_t bytes() const override { return stage_.bytes(); }

private:
    void collect(const Job& job);

    std::shared_ptr<Queue> queue_;
    std::shared_ptr<InputRing> input_;
    std::size_t threads_;
    std::size_t jobFrames_;
    GpuStage stage_;
    cl::Buffer samples_;
    std::shared_ptr<float> staging_; // A job's input on its way up, then its output on its way down.
    double bandSeconds_ = 0, endSeconds_ = 0;
};

} // namespace longtail::gpu
