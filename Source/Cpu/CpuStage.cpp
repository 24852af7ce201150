#include "Cpu/CpuStage.h"

#include "Core/Parallel.h"
#include "Core/RealTime.h"
#include "Dsp/Band.h"

#include <algorithm>

namespace longtail {
namespace {

/// Short enough that an urgent stage never waits long for a worker, long enough to dwarf the claiming.
constexpr double pieceSeconds = 60e-6;

struct Range {
    std::size_t begin;
    std::size_t end;
};

Range share(std::size_t items, std::size_t piece, std::size_t pieces) {
    return pieces == 1 ? Range{0, items} : Range{items * piece / pieces, items * (piece + 1) / pieces};
}

std::size_t piecesFor(double seconds, std::size_t items) {
    return std::clamp<std::size_t>(static_cast<std::size_t>(seconds / pieceSeconds), 1,
                                   std::min<std::size_t>(items, 4096));
}

} // namespace

CpuStage::CpuStage(const Partitions& partitions, std::size_t threads)
    : size_(partitions.stage.size), transform_(BlockTransform::shared(size_)) {
    const Stage& stage = partitions.stage;
    listTerms(partitions);
    transformPartitions(partitions, threads);

    matrix_ = {.partitions = partitions_.data(),
               .partitionCount = partitions.taps.size(),
               .slots = stage.count + stage.batch - 1,
               .repeatedSlots = stage.batch >= tileBlocks ? tileBlocks - 1 : 0,
               .inputs = inputs_.size(),
               .terms = terms_,
               .termEnds = termEnds_,
               .batch = stage.batch,
               .stride = rowStride(2 * size_)};
    delayLine_ = FloatArray((matrix_.slots + matrix_.repeatedSlots) * inputs_.size() * 2 * size_);
    spectra_ = FloatArray(std::max(inputs_.size(), outputs_.size()) * stage.batch * matrix_.stride);
    overlaps_ = Buffer(outputs_.size(), size_);
    matrix_.delayLine = delayLine_.data();
    matrix_.spectra = spectra_.data();

    if (stage.runner == Runner::workers) {
        const double channelSeconds = 1.5e-9 * static_cast<double>(size_ * stage.batch);
        pieces_ = {
            piecesFor(channelSeconds * static_cast<double>(inputs_.size()), inputs_.size() * stage.batch),
            piecesFor(stage.jobSeconds / 2, size_ / bandBins),
            piecesFor(channelSeconds * static_cast<double>(outputs_.size()), outputs_.size())};
    }
}

void CpuStage::listTerms(const Partitions& partitions) {
    std::vector<bool> used(limits::channels);
    for (const auto& output : partitions.outputs)
        for (const auto& term : output.terms)
            used[term.input] = true;
    std::vector<std::size_t> rowOf(used.size());
    for (std::size_t channel = 0; channel < used.size(); ++channel) {
        rowOf[channel] = inputs_.size();
        if (used[channel])
            inputs_.push_back(channel);
    }

    for (const auto& output : partitions.outputs) {
        for (const auto& term : output.terms)
            terms_.push_back({static_cast<std::uint32_t>(term.partition),
                              static_cast<std::uint32_t>(term.delay * inputs_.size() + rowOf[term.input])});
        outputs_.push_back(output.channel);
        termEnds_.push_back(static_cast<std::uint32_t>(terms_.size()));
    }
}

void CpuStage::transformPartitions(const Partitions& partitions, std::size_t threads) {
    const std::size_t count = partitions.taps.size();
    partitions_ = FloatArray(count * 2 * size_ + prefetchFloats, FloatArray::Pages::onFirstUse);

    // Partitions go in a few at a time, so that each visit to a band's row writes several cache lines.
    const std::size_t group = std::min<std::size_t>(count, size_ > 16384 ? 2 : 8);
    const std::size_t groups = (count + group - 1) / group;
    const std::size_t tasks = std::clamp<std::size_t>(count * size_ >> 18, 1, std::min(threads, groups));
    parallelFor(tasks, tasks, [&](std::size_t task) {
        const FlushDenormals flush;
        const std::size_t stride = rowStride(2 * size_);
        FloatArray samples(size_);
        FloatArray spectra(group * stride);
        const Range range = share(groups, task, tasks);
        for (std::size_t first = range.begin * group; first < range.end * group; first += group) {
            const std::size_t members = std::min(group, count - first);
            for (std::size_t index = 0; index < members; ++index) {
                partitions.write(first + index, samples.data());
                transform_->forward(samples.data(), size_, spectra.data() + index * stride);
            }
            storePartitions(spectra.data(), stride, members, size_ / bandBins,
                            partitions_.data() + first * bandFloats, count);
        }
    });
}

void CpuStage::run(const Job& job, Phase phase, std::size_t piece) {
    switch (phase) {
    case Phase::forward:
        return forward(job, piece);
    case Phase::multiply:
        return multiply(job, piece);
    case Phase::inverse:
        return inverse(job, piece);
    }
}

float* CpuStage::spectrum(std::size_t row, std::size_t block) {
    return spectra_.data() + (row * matrix_.batch + block) * matrix_.stride;
}

void CpuStage::forward(const Job& job, std::size_t piece) {
    const Range range = share(job.blocks * inputs_.size(), piece, pieces_[0]);
    for (std::size_t block = 0, item = 0; item < range.end; ++block) {
        const ConstChannels samples = job.blockOf(job.input, block, size_);
        const std::size_t frames = block + 1 == job.blocks ? job.lastFrames : size_;
        for (std::size_t row = 0; row < inputs_.size(); ++row, ++item)
            if (item >= range.begin && item < range.end)
                transform_->forward(samples[inputs_[row]].data(), frames, spectrum(row, block));
    }
}

void CpuStage::multiply(const Job& job, std::size_t piece) {
    const Range bands = share(size_ / bandBins, piece, pieces_[1]);
    const std::size_t slot = matrix_.slots - 1 - static_cast<std::size_t>(job.firstBlock) % matrix_.slots;
    multiplyAccumulate(matrix_, {bands.begin, bands.end, job.blocks, slot, job.restart, job.audible});
}

void CpuStage::inverse(const Job& job, std::size_t piece) {
    const Range range = share(outputs_.size(), piece, pieces_[2]);
    if (job.restart)
        clear(overlaps_.view().subset(range.begin, range.end - range.begin));
    for (std::size_t block = 0; job.audible && block < job.blocks; ++block) {
        const Channels samples = job.blockOf(job.output, block, size_);
        const bool whole = block + 1 < job.blocks || job.lastFrames == size_;
        for (std::size_t row = range.begin; row < range.end; ++row)
            transform_->inverse(spectrum(row, block), overlaps_[row].data(), whole,
                                samples[outputs_[row]].data());
    }
}

std::size_t CpuStage::bytes() const {
    return partitions_.bytes() + delayLine_.bytes() + spectra_.bytes() + overlaps_.bytes() +
           terms_.size() * sizeof(Term);
}

} // namespace longtail
