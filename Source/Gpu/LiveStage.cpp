#include "Gpu/LiveStage.h"

#include "Core/Parallel.h"

namespace longtail::gpu {
namespace {

GpuStage uploaded(const std::shared_ptr<Queue>& queue, const Partitions& partitions, std::size_t inputs,
                  std::size_t threads) {
    Conveyor conveyor(queue, partitions.stage.size, partitions.stage.batch, inputs, threads);
    return {queue, partitions, inputs, conveyor};
}

} // namespace

LiveStage::LiveStage(std::shared_ptr<Queue> queue, std::shared_ptr<InputRing> input,
                     const Partitions& partitions, std::size_t threads)
    : queue_(std::move(queue)), input_(std::move(input)), threads_(threads),
      jobFrames_(partitions.stage.batch * partitions.stage.size),
      stage_(uploaded(queue_, partitions, input_->channels(), threads)),
      samples_(queue_->allocate(stage_.outputs().size() * jobFrames_)),
      staging_(queue_->context()->pinned().borrow(std::max(input_->channels(), stage_.outputs().size()) *
                                                  jobFrames_)) {}

void LiveStage::run(const Job& job, Phase phase, std::size_t piece) {
    explained([&] {
        if (phase == Phase::forward) {
            const std::size_t first = input_->fetch(job, stage_.size(), staging_.get(), threads_);
            stage_.forward(job, {input_->buffer(), input_->chunkFrames(), input_->chunks(), first});
        } else if (phase == Phase::multiply) {
            stage_.multiply(job, piece);
            if (job.audible && piece + 1 < stage_.bands())
                Queue::sleepUntil(queue_->mark(), bandSeconds_);
        } else {
            stage_.inverse(job, samples_);
            collect(job);
        }
    });
}

void LiveStage::collect(const Job& job) {
    if (double seconds = 0; !job.audible)
        return Queue::sleepUntil(queue_->mark(), seconds);
    const std::size_t size = stage_.size();
    const std::vector<std::size_t>& outputs = stage_.outputs();
    const HostRows rows{staging_.get(), job.blocks * size, outputs.size(), jobFrames_, jobFrames_};
    Queue::sleepUntil(queue_->read(samples_, rows), endSeconds_);
    parallelFor(rows.rows, threadsToCopy(rows.rows * rows.floats, threads_), [&](std::size_t row) {
        for (std::size_t block = 0; block < job.blocks; ++block)
            std::copy_n(rows.first + row * jobFrames_ + block * size, size,
                        job.blockOf(job.output, block, size)[outputs[row]].data());
    });
}

} // namespace longtail::gpu
