#include "Gpu/Transform.h"

#include <fmt/core.h>

#include <bit>
#include <numbers>

namespace longtail::gpu {
namespace {

const char* const kernelSource =
#include "Transform.cl.inc"
    ;

using Table = std::vector<std::complex<float>>;

/// A radix of 32 still fits a work-item's registers.
constexpr std::size_t mostBits = 5;

std::size_t bitsOf(std::size_t powerOfTwo) {
    return static_cast<std::size_t>(std::countr_zero(powerOfTwo));
}

std::complex<float> turn(double share, std::size_t of) {
    return std::complex<float>(std::polar(1.0, 2 * std::numbers::pi * share / static_cast<double>(of)));
}

Table roots() {
    Table table(64);
    for (std::size_t index = 0; index < table.size(); ++index)
        table[index] = turn(static_cast<double>(index), 128);
    return table;
}

/// The first pass's also hold the twist that makes the transform one modulo x^N − i.
Table twiddles(std::size_t length, std::size_t bits, bool twisted) {
    const std::size_t leg = length >> bits;
    Table table(length);
    for (std::size_t part = 0; part < length / leg; ++part) {
        std::size_t frequency = 0;
        for (std::size_t bit = 0; bit < bits; ++bit)
            frequency = 2 * frequency + (part >> bit & 1);
        const double step = (twisted ? 0.25 : 0) - static_cast<double>(frequency);
        for (std::size_t place = 0; place < leg; ++place)
            table[part * leg + place] = turn(step * static_cast<double>(place), length);
    }
    return table;
}

} // namespace

Transform::Transform(std::shared_ptr<Queue> queue, cl::Buffer rows, std::size_t size, std::size_t channels,
                     std::size_t batch, FftPlan::Direction direction)
    : queue_(std::move(queue)), rows_(std::move(rows)), size_(size), channels_(channels), batch_(batch) {
    Context& context = *queue_->context();
    const bool forward = direction == FftPlan::Direction::forward;
    roots_ = context.table("roots", roots);
    for (std::size_t length = size; length > FftPlan::leafSize; length = passes_.back().leg) {
        const std::size_t bitsLeft = bitsOf(length / FftPlan::leafSize);
        const std::size_t bits = bitsLeft / ((bitsLeft + mostBits - 1) / mostBits);
        const bool first = passes_.empty();
        const char* name = forward ? (first ? "begin" : "split") : (first ? "finish" : "join");
        passes_.push_back({{queue_, context.program(kernelSource, fmt::format("-DBITS={}", bits)), name,
                            forward ? Activity::transform : Activity::inverse},
                           context.table(fmt::format("twiddles {} {}", length, first),
                                         [&] { return twiddles(length, bits, first); }),
                           size / length,
                           length >> bits});
    }
    leaves_ = context.fftPlan(batch * channels * size / FftPlan::leafSize, *queue_, rows_);
}

void Transform::forward(const DeviceSamples& samples, std::size_t frames, float limit) {
    const std::size_t blocks = (frames + size_ - 1) / size_;
    Pass& first = passes_.front();
    first.kernel({first.leg, channels_, blocks}, samples.buffer, bitsOf(samples.chunkFrames), samples.chunks,
                 samples.firstChunk, frames, limit, roots_, first.twiddles, rows_);
    for (Pass& pass : std::span(passes_).subspan(1))
        pass.kernel({pass.leg, blocks * channels_ * pass.parts, 1}, rows_, roots_, pass.twiddles);
    leaves_->enqueue(*queue_, rows_, FftPlan::Direction::forward);
}

void Transform::inverse(std::size_t frames, std::size_t outputs, const cl::Buffer& overlaps,
                        const cl::Buffer& samples) {
    const std::size_t blocks = (frames + size_ - 1) / size_;
    leaves_->enqueue(*queue_, rows_, FftPlan::Direction::inverse);
    for (auto pass = passes_.rbegin(); pass + 1 != passes_.rend(); ++pass)
        pass->kernel({pass->leg, blocks * channels_ * pass->parts, 1}, rows_, roots_, pass->twiddles);
    Pass& last = passes_.front();
    last.kernel({last.leg, outputs, blocks}, rows_, channels_, frames / size_, overlaps, roots_,
                last.twiddles, samples, batch_);
}

} // namespace longtail::gpu
