#include "Response/Response.h"

#include "Core/Error.h"
#include "Core/Machine.h"
#include "Core/Parallel.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace longtail {
namespace {

void requireFinite(const std::vector<Path>& paths, std::size_t taps) {
    // Counting vectorises where a search would not, and large matrices hold gigabytes.
    const auto isBad = [](float tap) { return !(std::abs(tap) <= std::numeric_limits<float>::max()); };
    std::vector<std::ptrdiff_t> bad(paths.size());
    parallelFor(paths.size(), threadsToCopy(taps / 16, coreCount()),
                [&](std::size_t index) { bad[index] = std::ranges::count_if(*paths[index].taps, isBad); });
    for (std::size_t index = 0; index < paths.size(); ++index)
        if (const Path& path = paths[index]; bad[index] > 0)
            throw Error(fmt::format("the path from input {} to output {} has NaN or infinity at frame {}",
                                    path.input + 1, path.output + 1,
                                    std::ranges::find_if(*path.taps, isBad) - path.taps->begin()));
}

} // namespace

void requireSampleRate(double sampleRateHz) {
    if (!(sampleRateHz >= limits::lowestRateHz && sampleRateHz <= limits::highestRateHz))
        throw Error(fmt::format("a sample rate of {} Hz is outside the range of {} to {} Hz", sampleRateHz,
                                limits::lowestRateHz, limits::highestRateHz));
}

Taps makeTaps(std::vector<float> samples) {
    return std::make_shared<const std::vector<float>>(std::move(samples));
}

Response::Response(std::size_t inputs, std::size_t outputs, double sampleRateHz, std::vector<Path> paths)
    : inputs_(inputs), outputs_(outputs), sampleRateHz_(sampleRateHz), paths_(std::move(paths)) {
    if (std::min(inputs, outputs) < 1 || std::max(inputs, outputs) > limits::channels)
        throw Error(fmt::format("a response has 1 to {} inputs and outputs; this one has {} and {}",
                                limits::channels, inputs, outputs));
    requireSampleRate(sampleRateHz);

    std::size_t taps = 0;
    for (const Path& path : paths_) {
        if (path.input >= inputs || path.output >= outputs || !path.taps)
            throw Error(fmt::format(
                "the path from input {} to output {} has no taps or lies outside the {}×{} matrix",
                path.input + 1, path.output + 1, inputs, outputs));
        const double seconds = static_cast<double>(path.taps->size()) / sampleRateHz;
        if (seconds > limits::pathSeconds)
            throw Error(fmt::format("the response lasts {:.1f} s, and the limit is {} s", seconds,
                                    limits::pathSeconds));
        taps += path.taps->size();
        frames_ = std::max(frames_, path.taps->size());
    }
    requireFinite(paths_, taps);
}

} // namespace longtail
