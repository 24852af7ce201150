#include "Cpu/ProductTable.h"

#include "Core/Parallel.h"
#include "Core/RealTime.h"
#include "Dsp/Band.h"

#include <optional>

namespace longtail {

ProductTable::ProductTable(const Partitions& partitions, std::size_t firstDelay, std::size_t endDelay,
                           std::span<const std::size_t> inputs, const BlockTransform& transform,
                           std::size_t threads) {
    std::vector<std::optional<std::uint32_t>> ours(partitions.taps.size());
    for (const auto& output : partitions.outputs) {
        for (const auto& term : output.terms) {
            if (term.delay < firstDelay || term.delay >= endDelay)
                continue;
            if (!ours[term.partition]) {
                ours[term.partition] = static_cast<std::uint32_t>(sources_.size());
                sources_.push_back(term.partition);
            }
            const auto row =
                static_cast<std::size_t>(std::ranges::lower_bound(inputs, term.input) - inputs.begin());
            terms_.push_back(
                {*ours[term.partition], static_cast<std::uint32_t>(term.delay * inputs.size() + row)});
        }
        termEnds_.push_back(static_cast<std::uint32_t>(terms_.size()));
    }
    if (!sources_.empty())
        transformAll(partitions, transform, threads);
}

void ProductTable::transformAll(const Partitions& partitions, const BlockTransform& transform,
                                std::size_t threads) {
    const std::size_t size = partitions.stage.size;
    const std::size_t count = sources_.size();
    spectra_ = FloatArray(count * 2 * size + prefetchFloats, FloatArray::Pages::onFirstUse);

    // Partitions go in a few at a time, so that each visit to a band's row writes several cache lines.
    const std::size_t group = std::min<std::size_t>(count, size > 16384 ? 2 : 8);
    const std::size_t groups = (count + group - 1) / group;
    const std::size_t tasks = std::clamp<std::size_t>(count * size >> 18, 1, std::min(threads, groups));
    parallelFor(tasks, tasks, [&](std::size_t task) {
        const FlushDenormals flush;
        const std::size_t stride = rowStride(2 * size);
        FloatArray samples(size);
        FloatArray spectra(group * stride);
        const std::size_t end = groups * (task + 1) / tasks * group;
        for (std::size_t first = groups * task / tasks * group; first < end; first += group) {
            const std::size_t members = std::min(group, count - first);
            for (std::size_t index = 0; index < members; ++index) {
                partitions.write(sources_[first + index], samples.data());
                transform.forward(samples.data(), size, spectra.data() + index * stride);
            }
            storePartitions(spectra.data(), stride, members, size / bandBins,
                            spectra_.data() + first * bandFloats, count);
        }
    });
}

} // namespace longtail
