#include "Response/Transform.h"

#include "Core/Error.h"
#include "Core/Machine.h"
#include "Core/Parallel.h"
#include "Dsp/Levels.h"

#include <fmt/core.h>

#include <algorithm>

namespace longtail {

void addScaled(std::vector<float>& sum, std::span<const float> taps, double gain, std::size_t offset) {
    sum.resize(std::max(sum.size(), offset + taps.size()));
    for (std::size_t frame = 0; frame < taps.size(); ++frame)
        sum[offset + frame] += static_cast<float>(gain) * taps[frame];
}

std::vector<Path> mergePaths(std::vector<Path> paths, double gain) {
    const auto ends = [](const Path& path) { return std::pair(path.input, path.output); };
    std::ranges::stable_sort(paths, {}, ends);
    std::vector<Path> merged;
    for (auto first = paths.begin(); first != paths.end();) {
        const auto end =
            std::find_if(first, paths.end(), [&](const Path& path) { return ends(path) != ends(*first); });
        merged.push_back(*first);
        if (end - first > 1 || gain != 1) {
            std::vector<float> sum;
            std::for_each(first, end, [&](const Path& path) { addScaled(sum, *path.taps, gain); });
            merged.back().taps = makeTaps(std::move(sum));
        }
        first = end;
    }
    return merged;
}

std::vector<Taps> distinctTaps(const std::vector<Path>& paths) {
    std::vector<Taps> distinct(paths.size());
    std::ranges::transform(paths, distinct.begin(), &Path::taps);
    std::ranges::sort(distinct);
    distinct.erase(std::unique(distinct.begin(), distinct.end()), distinct.end());
    return distinct;
}

std::vector<Path> strongestPaths(const std::vector<Path>& paths, std::size_t count) {
    const std::vector<Taps> distinct = distinctTaps(paths);
    std::vector<double> energies(distinct.size());
    std::ranges::transform(distinct, energies.begin(), [](const Taps& taps) { return energy(*taps); });
    std::vector<Path> ranked = paths;
    std::ranges::stable_sort(ranked, std::greater(),
                             [&](const Path& path) { return energies[indexOf(path.taps, distinct)]; });
    ranked.resize(std::min(count, ranked.size()));
    return ranked;
}

std::size_t indexOf(const Taps& taps, const std::vector<Taps>& distinct) {
    return static_cast<std::size_t>(std::ranges::lower_bound(distinct, taps) - distinct.begin());
}

std::size_t threadsFor(const Response& response, std::size_t threads) {
    constexpr std::size_t tapsWorthAThread = 50'000;
    const std::size_t useful = 1 + response.paths().size() * response.frames() / tapsWorthAThread;
    return std::min(useful, threads == 0 ? coreCount() : threads);
}

Response transformTaps(const Response& response, double sampleRateHz, std::size_t threads,
                       const TapsTransform& transform) {
    const std::vector<Taps> before = distinctTaps(response.paths());
    std::vector<Taps> after(before.size());
    parallelFor(before.size(), threadsFor(response, threads),
                [&](std::size_t index) { after[index] = makeTaps(transform(*before[index])); });

    std::vector<Path> paths = response.paths();
    for (Path& path : paths)
        path.taps = after[indexOf(path.taps, before)];
    return {response.inputs(), response.outputs(), sampleRateHz, std::move(paths)};
}

void requireRoomForTaps(double taps) {
    // As stored, and again as fitted to the input. The engine checks its own needs.
    const double bytes = 2 * taps * sizeof(float);
    const auto limit = static_cast<double>(memoryLimitBytes());
    if (bytes > limit)
        throw Error(fmt::format("the response would need {:.1f} GB of memory, and there is {:.1f} GB",
                                bytes / 1e9, limit / 1e9));
}

} // namespace longtail
