#include "Cpu/CpuStage.h"

#include "Dsp/Band.h"

#include <algorithm>
#include <set>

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

std::vector<std::size_t> inputsOf(const Partitions& partitions) {
    std::set<std::size_t> used;
    for (const auto& output : partitions.outputs)
        for (const auto& term : output.terms)
            used.insert(term.input);
    return {used.begin(), used.end()};
}

/// The delay from which partitions are read for every other block only.
std::size_t laterFrom(const Stage& stage) {
    return stage.batch > 1 ? stage.count : 1;
}

} // namespace

CpuStage::CpuStage(const Partitions& partitions, std::size_t threads)
    : size_(partitions.stage.size), transform_(BlockTransform::shared(size_)), inputs_(inputsOf(partitions)),
      first_(partitions, 0, laterFrom(partitions.stage), inputs_, *transform_, threads),
      later_(partitions, laterFrom(partitions.stage), partitions.stage.count, inputs_, *transform_, threads) {
    const Stage& stage = partitions.stage;
    for (const auto& output : partitions.outputs)
        outputs_.push_back(output.channel);
    if (later_.view().partitionCount > 0)
        ahead_ = FloatArray(outputs_.size() * 2 * size_);

    matrix_ = {.first = first_.view(),
               .later = later_.view(),
               .ahead = ahead_.data(),
               .slots = stage.count + stage.batch - 1,
               .repeatedSlots = stage.batch >= tileBlocks ? tileBlocks - 1 : 0,
               .inputs = inputs_.size(),
               .outputs = outputs_.size(),
               .bands = size_ / bandBins,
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
    multiplyAccumulate(matrix_, {bands.begin, bands.end, job.blocks, slot, job.restart, job.audible,
                                 job.firstBlock % 2 == 1, !job.restart && job.firstBlock == aheadFor_});
}

void CpuStage::inverse(const Job& job, std::size_t piece) {
    const Range range = share(outputs_.size(), piece, pieces_[2]);
    if (piece == 0 && job.audible && job.lastFrames == size_)
        aheadFor_ = job.firstBlock + 1;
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
    return first_.bytes() + later_.bytes() + ahead_.bytes() + delayLine_.bytes() + spectra_.bytes() +
           overlaps_.bytes();
}

} // namespace longtail
