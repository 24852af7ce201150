#include "Response/Analysis.h"

#include "Core/Parallel.h"
#include "Dsp/Levels.h"
#include "Response/Decay.h"
#include "Response/Gain.h"
#include "Response/Spectrum.h"
#include "Response/Transform.h"

#include <algorithm>
#include <bit>
#include <numeric>

namespace longtail {
namespace {

float floored(double db) {
    return db > floorDb ? static_cast<float>(db) : floorDb;
}

/// One of `columns` equal stretches of a response `frames` long. A path may end before it.
std::span<const float> stretch(const Taps& taps, std::size_t frames, std::size_t column,
                               std::size_t columns) {
    const std::size_t first = std::min(column * frames / columns, taps->size());
    const std::size_t end = std::min((column + 1) * frames / columns, taps->size());
    return std::span(*taps).subspan(first, end - first);
}

/// The highest gain that a path gives a sine, and its frequency as a share of the rate.
std::pair<double, double> highestGain(std::span<const float> taps) {
    taps = sounding(taps);
    const std::size_t points = std::min(16 * taps.size(), std::max<std::size_t>(2 * taps.size(), 1 << 19));
    Fourier fourier(std::bit_ceil(std::max<std::size_t>(points, 256)));
    const Spectrum spectrum = fourier.forward(taps);
    const auto top =
        std::ranges::max_element(spectrum, {}, [](std::complex<float> bin) { return std::norm(bin); });
    return {std::abs(*top),
            static_cast<double>(top - spectrum.begin()) / static_cast<double>(fourier.size())};
}

} // namespace

std::size_t earliestOnset(const std::vector<Path>& paths, float peakLevel) {
    std::size_t onset = 0;
    for (const Path& path : paths)
        onset = std::max(onset, path.taps->size());
    for (const Path& path : paths) {
        const std::span<const float> before = std::span(*path.taps).first(std::min(onset, path.taps->size()));
        if (const std::size_t frame = onsetFrame(before, peakLevel); frame < before.size())
            onset = frame;
    }
    return onset;
}

std::vector<OctaveDecay> octaveDecays(const Response& response) {
    const double rateHz = response.sampleRateHz();
    std::vector<OctaveDecay> octaves;
    for (const double centreHz : {63, 125, 250, 500, 1'000, 2'000, 4'000, 8'000, 16'000})
        if (centreHz < 0.4 * rateHz)
            octaves.push_back({centreHz});
    const std::vector<Taps> paths = distinctTaps(strongestPaths(mergePaths(response.paths()), 4));
    parallelFor(octaves.size(), threadsFor(response, 0), [&](std::size_t index) {
        octaves[index].rt60Seconds = rt60Seconds(paths, rateHz, octaves[index].centreHz);
    });
    return octaves;
}

Analysis analyse(const Response& response) {
    const double rateHz = response.sampleRateHz();
    const std::size_t threads = threadsFor(response, 0);
    const std::vector<Path> paths = mergePaths(response.paths());
    const std::vector<Taps> distinct = distinctTaps(paths);
    Analysis analysis{.gainDb = gainDb(response)};

    float largest = 0;
    for (const Taps& taps : distinct)
        largest = std::max(largest, peak(*taps));
    analysis.peakDb = amplitudeToDb(largest);
    analysis.onsetSeconds = static_cast<double>(earliestOnset(paths, largest)) / rateHz;

    // The spare one serves a response without paths.
    std::vector<std::pair<double, double>> gains(distinct.size() + 1);
    parallelFor(distinct.size(), threads,
                [&](std::size_t index) { gains[index] = highestGain(*distinct[index]); });
    const auto [gain, frequency] = std::ranges::max(gains);
    analysis.highestGainDb = amplitudeToDb(gain);
    analysis.highestGainHz = frequency * rateHz;

    analysis.octaves = octaveDecays(response);
    if (const auto& octaves = analysis.octaves;
        octaves.size() > 4 && octaves[3].rt60Seconds && octaves[4].rt60Seconds)
        analysis.rt60Seconds = (*octaves[3].rt60Seconds + *octaves[4].rt60Seconds) / 2;
    return analysis;
}

std::vector<Extent> waveform(const Response& response, std::size_t output, std::size_t columns) {
    std::vector<Extent> extents(columns);
    for (const Path& path : response.paths())
        for (std::size_t column = 0; path.output == output && column < columns; ++column)
            for (const float tap : stretch(path.taps, response.frames(), column, columns))
                extents[column] = {std::min(extents[column].lowest, tap),
                                   std::max(extents[column].highest, tap)};
    return extents;
}

std::vector<float> decayCurveDb(const Response& response, std::size_t columns) {
    std::vector<double> left(columns);
    for (const Path& path : response.paths())
        for (std::size_t column = 0; column < columns; ++column)
            left[column] += energy(stretch(path.taps, response.frames(), column, columns));
    std::partial_sum(left.rbegin(), left.rend(), left.rbegin());

    std::vector<float> curve(columns);
    std::ranges::transform(left, curve.begin(),
                           [&](double rest) { return floored(powerToDb(rest / left[0])); });
    return curve;
}

std::vector<float> frequencyResponseDb(const Response& response, std::size_t output,
                                       std::span<const double> frequenciesHz, double smoothingOctaves) {
    const double rateHz = response.sampleRateHz();
    const double halfBand = std::exp2(std::max(smoothingOctaves, 1e-4) / 2);
    std::vector<double> sum(frequenciesHz.size());
    for (const Path& path : mergePaths(response.paths())) {
        if (path.output != output)
            continue;
        const std::vector<double> power = powerSpectrum(*path.taps, rateHz);
        for (std::size_t index = 0; index < sum.size(); ++index)
            if (const double hz = frequenciesHz[index]; hz > 0 && hz <= rateHz / 2)
                sum[index] += meanPower(power, rateHz, hz / halfBand, hz * halfBand);
    }
    std::vector<float> curve(sum.size());
    std::ranges::transform(sum, curve.begin(), [](double power) { return floored(powerToDb(power)); });
    return curve;
}

} // namespace longtail
