// A stage's terms as the multiply kernel reads them: outputs in groups that share their reads of the input.
#pragma once

#include "Plan/Partitions.h"

#include <cstdint>

namespace longtail::gpu {

struct TermTable {
    /// Takes the widest groups that the matrix is dense enough to fill.
    TermTable(const Partitions& partitions, std::size_t inputs);

    std::size_t groups() const { return groupStarts.size() - 1; }

    std::size_t tileOutputs = 1;
    std::size_t tileBlocks = 1;
    std::size_t ringRows = 0; ///< Of the delay line: slots × inputs, each block in the slot after the last.
    std::size_t longestGroup = 0;

    /// For each term a row of the delay line, then a partition for each output of the group. Where an output
    /// has none, it is the silent one that follows the real ones.
    std::vector<std::uint32_t> words;
    std::vector<std::uint32_t> groupStarts;

private:
    void fill(const Partitions& partitions, std::size_t inputs);
};

} // namespace longtail::gpu
