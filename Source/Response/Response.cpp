#include "Response/Response.h"

#include "Core/Error.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace longtail {
namespace {

void requireFinite(const Path& path) {
    // Counting vectorises where a search would not, and large matrices hold gigabytes.
    const auto isBad = [](float tap) { return !(std::abs(tap) <= std::numeric_limits<float>::max()); };
    if (std::ranges::count_if(*path.taps, isBad) > 0)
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

    for (const Path& path : paths_) {
        if (path.input >= inputs || path.output >= outputs || !path.taps)
            throw Error(fmt::format(
                "the path from input {} to output {} has no taps or lies outside the {}×{} matrix",
                path.input + 1, path.output + 1, inputs, outputs));
        const double seconds = static_cast<double>(path.taps->size()) / sampleRateHz;
        if (seconds > limits::pathSeconds)
            throw Error(fmt::format("the response lasts {:.1f} s, and the limit is {} s", seconds,
                                    limits::pathSeconds));
        requireFinite(path);
        frames_ = std::max(frames_, path.taps->size());
    }
}

} // namespace longtail
