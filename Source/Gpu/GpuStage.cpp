#include "Gpu/GpuStage.h"

#include "Dsp/Samples.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace longtail::gpu {
namespace {

const char* const kernelSource =
#include "Multiply.cl.inc"
    ;

constexpr std::size_t binBytes = 2 * sizeof(float);

/// Bands are as wide as the largest buffer and a short launch allow.
std::size_t bandWidth(const Partitions& partitions, const TermTable& terms, const cl::Device& device) {
    constexpr double launchSeconds = 2e-3;
    const std::size_t rows = std::max(partitions.taps.size() + 1, terms.ringRows);
    std::size_t width = partitions.stage.size;
    const double binSeconds = partitions.stage.jobSeconds / static_cast<double>(width);
    while (binSeconds * static_cast<double>(width) > launchSeconds && width > 64)
        width /= 2;
    while (rows * width * binBytes > device.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>() && width > 2)
        width /= 2;
    return width;
}

/// Sums are split until the device has work-items enough to hide its memory's latency, and until each part is
/// so short that its rounding errors stay small.
std::size_t sliceCount(const TermTable& terms, std::size_t width, std::size_t batch,
                       const cl::Device& device) {
    const std::size_t perUnit = device.getInfo<CL_DEVICE_TYPE>() == CL_DEVICE_TYPE_CPU ? 1 : 1024;
    const std::size_t wanted = perUnit * device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>();
    const std::size_t items = width / 2 * terms.groups() * batch / terms.tileBlocks;
    return std::max(std::min(wanted / items, terms.longestGroup / 32), (terms.longestGroup + 399) / 400);
}

} // namespace

GpuStage::GpuStage(const std::shared_ptr<Queue>& queue, const Partitions& partitions, std::size_t inputs,
                   Conveyor& conveyor)
    : GpuStage(queue, partitions, inputs, TermTable(partitions, inputs)) {
    uploadPartitions(partitions, conveyor);
}

GpuStage::GpuStage(const std::shared_ptr<Queue>& queue, const Partitions& partitions, std::size_t inputs,
                   const TermTable& terms)
    : queue_(queue), bytes_(queue->allocatedBytes()), size_(partitions.stage.size),
      batch_(partitions.stage.batch), inputs_(inputs), tileBlocks_(terms.tileBlocks), groups_(terms.groups()),
      sumRows_(groups_ * terms.tileOutputs), ringRows_(terms.ringRows),
      width_(bandWidth(partitions, terms, queue->context()->device())),
      slices_(sliceCount(terms, width_, batch_, queue->context()->device())),
      program_(queue->context()->program(
          kernelSource, fmt::format("-DOUTPUTS={} -DBLOCKS={}", terms.tileOutputs, tileBlocks_))),
      store_(queue, program_, "store", Activity::transform),
      multiply_(queue, program_, "multiply", Activity::multiply),
      gather_(queue, program_, "gather", Activity::multiply), terms_(queue->upload(terms.words)),
      groupStarts_(queue->upload(terms.groupStarts)), rows_(queue->allocate(batch_ * inputs_ * 2 * size_)),
      sums_(queue->allocate(slices_ * batch_ * sumRows_ * 2 * size_)),
      overlaps_(queue->allocate(partitions.outputs.size() * 2 * size_)),
      forward_(queue, rows_, size_, inputs_, batch_, FftPlan::Direction::forward),
      inverse_(queue, sums_, size_, sumRows_, batch_, FftPlan::Direction::inverse) {
    for (const auto& output : partitions.outputs)
        outputs_.push_back(output.channel);
    for (std::size_t bin = 0; bin < size_; bin += width_)
        bands_.push_back({queue->allocate((partitions.taps.size() + 1) * 2 * width_),
                          queue->allocate(ringRows_ * 2 * width_)});
    bytes_ = queue->allocatedBytes() - bytes_;
}

void GpuStage::uploadPartitions(const Partitions& partitions, Conveyor& conveyor) {
    // They travel as input would, dealt out to the inputs in turn.
    const std::size_t total = partitions.taps.size();
    const auto fill = [&](std::size_t row, std::size_t block, float* samples) {
        if (const std::size_t partition = block * inputs_ + row; partition < total) {
            streamSamples(partitions.taps[partition], samples);
            std::fill(samples + partitions.taps[partition].size(), samples + size_, 0.0F);
        }
    };
    const auto work = [&](std::size_t firstBlock, std::size_t frames, const cl::Buffer& samples) {
        const std::size_t first = firstBlock * inputs_;
        forward_.forward({samples, batch_ * size_}, frames, HUGE_VALF);
        for (std::size_t band = 0; band < bands_.size(); ++band)
            store_({width_, std::min(batch_ * inputs_, total - first), 1}, rows_, size_, band * width_,
                   bands_[band].partitions, total, first, 1 / static_cast<float>(size_));
    };
    conveyor.carry({.frames = (total + inputs_ - 1) / inputs_ * size_, .up = {inputs_, fill}, .work = work});
}

void GpuStage::forward(const Job& job, const DeviceSamples& samples) {
    forward_.forward(samples, job.frames(size_), sampleLimit);
}

void GpuStage::multiply(const Job& job, std::size_t band) {
    const Band& buffers = bands_[band];
    const std::size_t firstRow = static_cast<std::size_t>(job.firstBlock) % (ringRows_ / inputs_) * inputs_;
    if (job.restart)
        queue_->zero(buffers.delayLine);
    store_({width_, job.blocks * inputs_, 1}, rows_, size_, band * width_, buffers.delayLine, ringRows_,
           firstRow, 1.0F);
    if (!job.audible)
        return;
    const std::size_t tiles = (job.blocks + tileBlocks_ - 1) / tileBlocks_;
    const std::size_t strip = std::min(width_ / 2, multiply_.groupSize());
    multiply_({strip, tiles * groups_ * slices_, width_ / 2 / strip}, buffers.partitions, buffers.delayLine,
              ringRows_, firstRow, inputs_, terms_, groupStarts_, slices_, sums_, size_ / 2,
              band * width_ / 2, batch_, tiles);
}

void GpuStage::inverse(const Job& job, const cl::Buffer& samples) {
    if (job.restart)
        queue_->zero(overlaps_);
    if (!job.audible)
        return;
    if (slices_ > 1)
        gather_({batch_ * sumRows_ * size_, 1, 1}, sums_, slices_);
    inverse_.inverse(job.frames(size_), outputs_.size(), overlaps_, samples);
}

} // namespace longtail::gpu
