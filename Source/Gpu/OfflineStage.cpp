#include "Gpu/OfflineStage.h"

#include "Dsp/Samples.h"

#include <algorithm>

namespace longtail::gpu {

OfflineStage::OfflineStage(const std::shared_ptr<Queue>& queue, const Partitions& partitions,
                           std::size_t inputs, std::size_t threads)
    : context_(queue->context()), loadFrames_(partitions.stage.batch * partitions.stage.size),
      conveyor_(queue, partitions.stage.size, partitions.stage.batch,
                std::max(inputs, partitions.outputs.size()), threads),
      stage_(queue, partitions, inputs, conveyor_) {}

void OfflineStage::run(const Job& job, Phase phase, std::size_t /*piece*/) {
    if (phase != Phase::inverse)
        return;
    const std::size_t size = stage_.size();
    const std::vector<std::size_t>& outputs = stage_.outputs();
    const auto fill = [&](std::size_t row, std::size_t block, float* samples) {
        streamSamples(job.blockOf(job.input, block, size)[row], samples);
    };
    const auto drain = [&](std::size_t row, std::size_t block, const float* samples) {
        const std::span<float> output = job.blockOf(job.output, block, size)[outputs[row]];
        streamSamples({samples, output.size()}, output.data());
    };
    const auto work = [&](std::size_t firstBlock, std::size_t frames, const cl::Buffer& samples) {
        enqueueLoad(job, firstBlock, frames, samples);
    };
    Conveyor::Cargo cargo{job.frames(size),
                          {job.input.channels(), fill},
                          {job.audible ? outputs.size() : 0, drain},
                          work,
                          job.loan};
    if (job.loan != nullptr)
        job.loan->use([&] {
            cargo.up.pinned = context_->pinned().find(job.input);
            if (outputs.size() == job.output.channels())
                cargo.down.pinned = context_->pinned().find(job.output);
            for (std::size_t channel = 0; channel < job.output.channels(); ++channel)
                if (!std::ranges::binary_search(outputs, channel))
                    std::ranges::fill(job.output[channel], 0.0F);
        });
    explained([&] { conveyor_.carry(cargo); });
}

void OfflineStage::enqueueLoad(const Job& job, std::size_t firstBlock, std::size_t frames,
                               const cl::Buffer& samples) {
    Job load{.firstBlock = job.firstBlock + static_cast<Frame>(firstBlock),
             .restart = job.restart && firstBlock == 0,
             .audible = job.audible};
    load.setFrames(frames, stage_.size());
    stage_.forward(load, {samples, loadFrames_});
    for (std::size_t band = 0; band < stage_.bands(); ++band)
        stage_.multiply(load, band);
    stage_.inverse(load, samples);
}

} // namespace longtail::gpu
