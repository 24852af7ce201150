#include "Response/Decay.h"

#include "Core/RealTime.h"
#include "Dsp/Filter.h"
#include "Dsp/Levels.h"
#include "Response/Spectrum.h"

#include <algorithm>
#include <array>
#include <numbers>
#include <numeric>

namespace longtail {
namespace {

/// The energy in one octave, over all paths, in steps of `stepFrames`.
std::vector<double> bandEnergy(const std::vector<Taps>& paths, double sampleRateHz, double centreHz,
                               std::size_t stepFrames) {
    const FlushDenormals flush;
    const double lowHz = centreHz / std::numbers::sqrt2;
    const std::array butterworth{Filter(Pass::high, lowHz, sampleRateHz, 1 / 0.5412),
                                 Filter(Pass::high, lowHz, sampleRateHz, 1 / 1.3066),
                                 Filter(Pass::low, 2 * lowHz, sampleRateHz, 1 / 0.5412),
                                 Filter(Pass::low, 2 * lowHz, sampleRateHz, 1 / 1.3066)};
    std::vector<double> steps;
    for (const Taps& path : paths) {
        std::array<FilterState, 4> states{};
        const std::span<const float> taps = sounding(*path);
        steps.resize(std::max(steps.size(), taps.size() / stepFrames));
        for (std::size_t step = 0; step < taps.size() / stepFrames; ++step)
            for (double sample : taps.subspan(step * stepFrames, stepFrames)) {
                for (std::size_t section = 0; section < states.size(); ++section)
                    sample = butterworth[section](sample, states[section]);
                steps[step] += sample * sample;
            }
    }
    return steps;
}

double mean(std::span<const double> values) {
    return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

/// Where the noise floor ends. That is the end of the file, unless a steady floor has been faded out.
std::size_t endOfFloor(std::span<const double> steps, std::size_t loudest) {
    const std::size_t tenth = steps.size() / 10;
    const auto level = [&](std::size_t end) { return mean(steps.first(end).last(tenth)); };
    for (std::size_t end = steps.size(); end >= 6 * tenth && end > loudest + 4 * tenth; end -= tenth)
        if (const auto [least, most] = std::minmax({level(end), level(end - tenth), level(end - 2 * tenth)});
            most < 1.6 * least)
            return end;
    return steps.size();
}

/// By least squares, in dB a step.
double slope(std::span<const double> curveDb) {
    const auto count = static_cast<double>(curveDb.size());
    double sum = 0;
    for (std::size_t step = 0; step < curveDb.size(); ++step)
        sum += (static_cast<double>(step) - (count - 1) / 2) * curveDb[step];
    return 12 * sum / (count * (count * count - 1));
}

} // namespace

std::optional<double> rt60Seconds(const std::vector<Taps>& paths, double sampleRateHz, double centreHz) {
    constexpr std::size_t smoothingSteps = 20;
    const auto stepFrames = static_cast<std::size_t>(std::ceil(sampleRateHz / 1000));
    std::vector<double> steps = bandEnergy(paths, sampleRateHz, centreHz, stepFrames);
    if (steps.size() < 3 * smoothingSteps)
        return std::nullopt;

    const auto loudest = static_cast<std::size_t>(std::ranges::max_element(steps) - steps.begin());
    steps.resize(endOfFloor(steps, loudest));

    // The last tenth stands for the noise floor, and the sum starts where the decay sinks into that.
    const double noise = mean(std::span(steps).last(steps.size() / 10));
    const auto smoothed = [&](std::size_t step) {
        return mean(std::span(steps).subspan(step, std::min(smoothingSteps, steps.size() - step)));
    };
    const double rangeDb = powerToDb(smoothed(loudest) / noise);
    if (!(rangeDb > 30))
        return std::nullopt;
    std::size_t end = steps.size() - 1;
    while (end > loudest && smoothed(end) < 3 * noise)
        --end;
    steps.resize(end + 1);
    std::partial_sum(steps.rbegin(), steps.rend(), steps.rbegin());
    const double total = steps.front();
    std::ranges::transform(steps, steps.begin(), [&](double left) { return powerToDb(left / total); });

    const auto below = [&](double db) {
        return std::ranges::find_if(steps, [&](double at) { return at < db; });
    };
    const std::span<const double> fall(below(-5), below(rangeDb > 45 ? -35 : -25));
    if (fall.size() < 5)
        return std::nullopt;
    const double seconds = -60 / slope(fall) * static_cast<double>(stepFrames) / sampleRateHz;
    const double bandwidthHz = centreHz / std::numbers::sqrt2;
    return seconds * bandwidthHz > 8 && std::isfinite(seconds) ? std::optional(seconds) : std::nullopt;
}

} // namespace longtail
