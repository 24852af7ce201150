#include "Plan/Partitions.h"

#include <algorithm>
#include <map>

namespace longtail {

Partitions::Partitions(const Response& response, const Stage& of) : stage(of) {
    std::vector<std::vector<const Path*>> pathsByOutput(response.outputs());
    for (const Path& path : response.paths())
        pathsByOutput[path.output].push_back(&path);

    std::map<Taps, std::vector<Term>> cuts;
    const auto cut = [&](const Taps& whole) -> const std::vector<Term>& {
        const auto [entry, isNew] = cuts.try_emplace(whole);
        const std::size_t end = isNew ? std::min(stage.end(), whole->size()) : 0;
        for (std::size_t first = stage.offset; first < end; first += stage.size) {
            const auto part = std::span(*whole).subspan(first, std::min(stage.size, end - first));
            if (std::ranges::all_of(part, [](float tap) { return tap == 0; }))
                continue;
            entry->second.push_back({0, (first - stage.offset) / stage.size, taps.size()});
            taps.push_back(part);
        }
        return entry->second;
    };

    for (std::size_t channel = 0; channel < response.outputs(); ++channel) {
        Output output{channel, {}};
        for (const Path* path : pathsByOutput[channel])
            for (const Term& term : cut(path->taps))
                output.terms.push_back({path->input, term.delay, term.partition});
        if (!output.terms.empty())
            outputs.push_back(std::move(output));
    }
}

void Partitions::write(std::size_t partition, float* to) const {
    const float scale = 1 / static_cast<float>(stage.size);
    float* end = std::ranges::transform(taps[partition], to, [scale](float tap) { return tap * scale; }).out;
    std::fill(end, to + stage.size, 0.0F);
}

} // namespace longtail
