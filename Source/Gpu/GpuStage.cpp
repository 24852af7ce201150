#include "Gpu/GpuStage.h"

#include "Core/Parallel.h"

#include <algorithm>
#include <bit>
#include <complex>
#include <numbers>

namespace longtail::gpu {
namespace {

constexpr std::size_t binBytes = 2 * sizeof(float);

std::vector<std::complex<float>> twistsFor(std::size_t size) {
    std::vector<std::complex<float>> twists(size);
    for (std::size_t bin = 0; bin < size; ++bin)
        twists[bin] =
            std::polar(1.0, std::numbers::pi / 2 * static_cast<double>(bin) / static_cast<double>(size));
    return twists;
}

/// Bands are as wide as the largest buffer and a short launch allow.
std::size_t bandWidth(const Partitions& partitions, const TermTable& terms, const Queue& queue) {
    constexpr double launchSeconds = 2e-3;
    const std::size_t rows = std::max(partitions.taps.size() + 1, terms.ringRows);
    std::size_t width = partitions.stage.size;
    const double binSeconds = partitions.stage.jobSeconds / static_cast<double>(width);
    while (binSeconds * static_cast<double>(width) > launchSeconds && width > 64)
        width /= 2;
    while (rows * width * binBytes > queue.largestBufferBytes() && width > 2)
        width /= 2;
    return width;
}

/// Sums are split until the device has work-items enough to hide its memory's latency, and until each part is
/// so short that its rounding errors stay small.
std::size_t sliceCount(const TermTable& terms, std::size_t width, std::size_t batch, const Queue& queue) {
    const cl::Device& device = queue.device();
    const std::size_t perUnit = device.getInfo<CL_DEVICE_TYPE>() == CL_DEVICE_TYPE_CPU ? 1 : 1024;
    const std::size_t wanted = perUnit * device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>();
    const std::size_t items = width / 2 * terms.groups() * batch / terms.tileBlocks;
    return std::max(std::min(wanted / items, terms.longestGroup / 32), (terms.longestGroup + 399) / 400);
}

std::size_t bitsOf(std::size_t powerOfTwo) {
    return static_cast<std::size_t>(std::countr_zero(powerOfTwo));
}

} // namespace

GpuStage::GpuStage(const std::shared_ptr<Queue>& queue, std::shared_ptr<InputRing> input,
                   const cl::Program& program, const Partitions& partitions, const TermTable& terms)
    : queue_(queue), input_(std::move(input)), size_(partitions.stage.size), batch_(partitions.stage.batch),
      inputs_(input_->channels()), tileBlocks_(terms.tileBlocks), groups_(terms.groups()),
      sumRows_(groups_ * terms.tileOutputs), ringRows_(terms.ringRows),
      width_(bandWidth(partitions, terms, *queue)), slices_(sliceCount(terms, width_, batch_, *queue)),
      twist_(queue, program, "twist"), store_(queue, program, "store"), multiply_(queue, program, "multiply"),
      gather_(queue, program, "gather"), overlapAdd_(queue, program, "overlapAdd"),
      twists_(queue->upload(twistsFor(size_))), terms_(queue->upload(terms.words)),
      groupStarts_(queue->upload(terms.groupStarts)), rows_(allocate(batch_ * inputs_ * 2 * size_)),
      sums_(allocate(slices_ * batch_ * sumRows_ * 2 * size_)),
      overlaps_(allocate(partitions.outputs.size() * size_)),
      samples_(allocate(batch_ * std::max(inputs_, partitions.outputs.size()) * size_)),
      forwardFft_(queue, rows_, size_, batch_ * inputs_, FftPlan::Direction::forward),
      inverseFft_(queue, sums_, size_, batch_ * sumRows_, FftPlan::Direction::inverse),
      staging_(queue, batch_ * std::max(inputs_, partitions.outputs.size()) * size_) {
    for (const auto& output : partitions.outputs)
        outputs_.push_back(output.channel);
    for (std::size_t bin = 0; bin < size_; bin += width_)
        bands_.push_back(
            {allocate((partitions.taps.size() + 1) * 2 * width_), allocate(ringRows_ * 2 * width_)});
    transformPartitions(partitions);
}

cl::Buffer GpuStage::allocate(std::size_t floats) {
    bytes_ += floats * sizeof(float);
    return queue_->allocate(floats * sizeof(float));
}

void GpuStage::transformPartitions(const Partitions& partitions) {
    const std::size_t total = partitions.taps.size();
    for (std::size_t first = 0, count = 0; first < total; first += count) {
        count = std::min(batch_ * inputs_, total - first);
        parallelFor(count, copyingThreads(count * size_), [&](std::size_t index) {
            partitions.write(first + index, staging_.data() + index * size_);
        });
        // Blocking, so that the next partitions can be staged while the device transforms these.
        queue_->commands.enqueueWriteBuffer(samples_, CL_TRUE, 0, count * size_ * sizeof(float),
                                            staging_.data());
        twist_({size_, 1, count}, samples_, bitsOf(size_), count, std::size_t{0}, twists_, rows_);
        forwardFft_.enqueue();
        for (std::size_t band = 0; band < bands_.size(); ++band)
            store_({width_, count, 1}, rows_, size_, band * width_, bands_[band].partitions, total, first);
        queue_->commands.flush();
    }
}

void GpuStage::run(const Job& job, Phase phase, std::size_t piece) {
    explained([&] {
        if (phase == Phase::forward)
            forward(job);
        else if (phase == Phase::multiply)
            multiply(job, piece);
        else
            inverse(job);
    });
}

void GpuStage::forward(const Job& job) {
    const std::size_t firstChunk = input_->fetch(job, size_, staging_.data());
    twist_({size_, inputs_, job.blocks}, input_->buffer(), bitsOf(input_->chunkFrames()), input_->chunks(),
           firstChunk, twists_, rows_);
    forwardFft_.enqueue();
}

void GpuStage::multiply(const Job& job, std::size_t band) {
    const Band& buffers = bands_[band];
    const std::size_t firstRow = static_cast<std::size_t>(job.firstBlock) % (ringRows_ / inputs_) * inputs_;
    if (job.restart)
        queue_->zero(buffers.delayLine);
    store_({width_, job.blocks * inputs_, 1}, rows_, size_, band * width_, buffers.delayLine, ringRows_,
           firstRow);
    if (!job.audible)
        return;
    multiply_({width_ / 2, groups_ * slices_, (job.blocks + tileBlocks_ - 1) / tileBlocks_},
              buffers.partitions, buffers.delayLine, ringRows_, firstRow, inputs_, terms_, groupStarts_,
              slices_, sums_, size_ / 2, band * width_ / 2, batch_);
    if (band + 1 < bands_.size())
        queue_->wait(bandSeconds_);
}

void GpuStage::inverse(const Job& job) {
    if (job.restart)
        queue_->zero(overlaps_);
    if (!job.audible) {
        double seconds = 0;
        queue_->wait(seconds);
        return;
    }
    if (slices_ > 1)
        gather_({batch_ * sumRows_ * size_, 1, 1}, sums_, slices_);
    inverseFft_.enqueue();
    const std::size_t wholeBlocks = job.blocks - (job.lastFrames < size_ ? 1 : 0);
    overlapAdd_({size_, outputs_.size(), 1}, sums_, sumRows_, job.blocks, wholeBlocks, twists_, overlaps_,
                samples_);
    const std::size_t rows = job.blocks * outputs_.size();
    queue_->commands.enqueueReadBuffer(samples_, CL_FALSE, 0, rows * size_ * sizeof(float), staging_.data());
    queue_->wait(endSeconds_);

    parallelFor(rows, copyingThreads(rows * size_), [&](std::size_t row) {
        const Channels block = job.blockOf(job.output, row / outputs_.size(), size_);
        std::copy_n(staging_.data() + row * size_, size_, block[outputs_[row % outputs_.size()]].data());
    });
}

} // namespace longtail::gpu
