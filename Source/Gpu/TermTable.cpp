#include "Gpu/TermTable.h"

#include <algorithm>
#include <unordered_map>

namespace longtail::gpu {

TermTable::TermTable(const Partitions& partitions, std::size_t inputs)
    : tileBlocks(partitions.stage.batch % 4 == 0 ? 4 : 1),
      ringRows((partitions.stage.count + partitions.stage.batch - 1) * inputs) {
    std::size_t products = 0;
    for (const auto& output : partitions.outputs)
        products += output.terms.size();
    for (tileOutputs = 4;; tileOutputs /= 2) {
        fill(partitions, inputs);
        if (3 * groupStarts.back() * tileOutputs <= 4 * products)
            return;
    }
}

void TermTable::fill(const Partitions& partitions, std::size_t inputs) {
    const auto silent = static_cast<std::uint32_t>(partitions.taps.size());
    words.clear();
    groupStarts.assign(1, 0);
    longestGroup = 0;
    for (std::size_t first = 0; first < partitions.outputs.size(); first += tileOutputs) {
        std::unordered_map<std::size_t, std::size_t> wordOfRow;
        for (std::size_t member = 0; member < std::min(tileOutputs, partitions.outputs.size() - first);
             ++member)
            for (const auto& term : partitions.outputs[first + member].terms) {
                const std::size_t row = (ringRows - term.delay * inputs) % ringRows + term.input;
                auto [entry, isNew] = wordOfRow.try_emplace(row);
                if (isNew || words[entry->second + 1 + member] != silent) {
                    entry->second = words.size();
                    words.push_back(static_cast<std::uint32_t>(row));
                    words.insert(words.end(), tileOutputs, silent);
                }
                words[entry->second + 1 + member] = static_cast<std::uint32_t>(term.partition);
            }
        const auto end = static_cast<std::uint32_t>(words.size() / (1 + tileOutputs));
        longestGroup = std::max<std::size_t>(longestGroup, end - groupStarts.back());
        groupStarts.push_back(end);
    }
}

} // namespace longtail::gpu
