#include "Gpu/InputRing.h"

#include "Core/Parallel.h"

#include <algorithm>

namespace longtail::gpu {

InputRing::InputRing(std::shared_ptr<Queue> queue, std::size_t channels, std::span<const Partitions> stages)
    : queue_(std::move(queue)), channels_(channels) {
    std::size_t longestJob = 0;
    for (const Partitions& partitions : stages) {
        chunkFrames_ = std::min(chunkFrames_, partitions.stage.size);
        longestJob = std::max(longestJob, partitions.stage.size * partitions.stage.batch);
    }
    // The longest stage may start a job as late as the others are a job ahead of it.
    chunks_ = std::min<std::size_t>(stages.size(), 2) * longestJob / chunkFrames_;
    buffer_ = queue_->allocate(chunks_ * channels_ * chunkFrames_);
}

std::size_t InputRing::fetch(const Job& job, std::size_t size, float* staging, std::size_t threads) {
    const std::size_t firstFrame = static_cast<std::size_t>(job.firstBlock) * size;
    const std::size_t endFrame = firstFrame + job.frames(size);
    const std::size_t first = firstFrame / chunkFrames_;
    const std::size_t end = first + job.blocks * size / chunkFrames_;
    if (job.restart || first < heldFrom_ || first > heldTo_)
        heldFrom_ = heldTo_ = first;
    if (end <= heldTo_)
        return first % chunks_;

    const std::size_t from = heldTo_;
    const std::size_t chunkFloats = channels_ * chunkFrames_;
    parallelFor(
        (end - from) * channels_, threadsToCopy((end - from) * chunkFloats, threads), [&](std::size_t item) {
            const std::size_t frame = (from + item / channels_) * chunkFrames_;
            const std::size_t frames = std::min(chunkFrames_, endFrame - std::min(endFrame, frame));
            const auto samples = job.input[item % channels_].subspan(frame % job.input.frames(), frames);
            float* chunk = staging + item * chunkFrames_;
            std::fill(std::ranges::copy(samples, chunk).out, chunk + chunkFrames_, 0.0F);
        });
    for (std::size_t chunk = from, count = 0; chunk < end; chunk += count) {
        count = std::min(end - chunk, chunks_ - chunk % chunks_);
        queue_->write(buffer_, chunk % chunks_ * chunkFloats,
                      {staging + (chunk - from) * chunkFloats, count * chunkFloats});
    }
    heldTo_ = endFrame / chunkFrames_;
    heldFrom_ = std::max(heldFrom_, end - std::min(end, chunks_));
    return first % chunks_;
}

} // namespace longtail::gpu
