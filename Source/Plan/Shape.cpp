#include "Plan/Shape.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

namespace longtail {
namespace {

std::size_t countBelow(const std::vector<std::size_t>& sorted, std::size_t limit) {
    return static_cast<std::size_t>(std::ranges::lower_bound(sorted, limit) - sorted.begin());
}

/// The sum of all values, each capped at `limit`.
std::size_t cappedSum(const std::vector<std::size_t>& sorted, const std::vector<std::size_t>& sums,
                      std::size_t limit) {
    const std::size_t below = countBelow(sorted, limit);
    return (below > 0 ? sums[below - 1] : 0) + (sorted.size() - below) * limit;
}

} // namespace

Shape::Shape(const Response& response)
    : inputs_(response.inputs()), outputs_(response.outputs()), sampleRateHz_(response.sampleRateHz()) {
    std::set<Taps> distinct;
    const auto sounds = [](float tap) { return tap != 0; };
    for (const Path& path : response.paths()) {
        const std::vector<float>& taps = *path.taps;
        const auto first = std::ranges::find_if(taps, sounds);
        if (first == taps.end())
            continue;
        begins_.push_back(static_cast<std::size_t>(first - taps.begin()));
        ends_.push_back(
            static_cast<std::size_t>(taps.rend() - std::find_if(taps.rbegin(), taps.rend(), sounds)));
        distinct.insert(path.taps);
    }
    if (!distinct.empty())
        distinctShare_ = static_cast<double>(distinct.size()) / static_cast<double>(begins_.size());
    summarise();
}

Shape::Shape(std::size_t inputs, std::size_t outputs, std::size_t frames, double sampleRateHz)
    : inputs_(inputs), outputs_(outputs), sampleRateHz_(sampleRateHz), begins_(inputs * outputs, 0),
      ends_(inputs * outputs, frames) {
    summarise();
}

void Shape::summarise() {
    std::ranges::sort(begins_);
    std::ranges::sort(ends_);
    std::partial_sum(begins_.begin(), begins_.end(), std::back_inserter(beginSums_));
    std::partial_sum(ends_.begin(), ends_.end(), std::back_inserter(endSums_));
}

Shape::Work Shape::workOf(std::size_t size, std::size_t offset, std::size_t count) const {
    const std::size_t stop = offset + size * count;
    const std::size_t paths = countBelow(begins_, stop) - countBelow(ends_, offset + 1);
    if (paths == 0)
        return {};
    const auto tapsBefore = [&](std::size_t tap) {
        return cappedSum(ends_, endSums_, tap) - cappedSum(begins_, beginSums_, tap);
    };
    const auto meanTaps =
        static_cast<double>(tapsBefore(stop) - tapsBefore(offset)) / static_cast<double>(paths);
    const double terms = static_cast<double>(paths) * std::ceil(meanTaps / static_cast<double>(size));
    return {static_cast<double>(std::min(inputs_, paths)), static_cast<double>(std::min(outputs_, paths)),
            terms, terms * distinctShare_, static_cast<double>(inputs_)};
}

} // namespace longtail
