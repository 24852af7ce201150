#include "Response/Gain.h"

#include "Core/Parallel.h"
#include "Dsp/Levels.h"
#include "Response/Spectrum.h"
#include "Response/Transform.h"

#include <algorithm>

namespace longtail {

double gainDb(const Response& response, std::size_t threads) {
    const std::vector<Path> paths = mergePaths(response.paths());
    const std::vector<Taps> distinct = distinctTaps(paths);
    const double rateHz = response.sampleRateHz();
    std::vector<double> power(distinct.size());
    parallelFor(distinct.size(), threadsFor(response, threads), [&](std::size_t index) {
        power[index] = meanPower(powerSpectrum(*distinct[index], rateHz), rateHz, 20, 20'000);
    });

    std::vector<double> outputPower(response.outputs());
    for (const Path& path : paths)
        outputPower[path.output] += power[indexOf(path.taps, distinct)];
    return powerToDb(std::ranges::max(outputPower));
}

Response amplify(const Response& response, double db, std::size_t threads) {
    return transformTaps(response, response.sampleRateHz(), threads, [&](std::span<const float> taps) {
        std::vector<float> scaled;
        addScaled(scaled, taps, dbToAmplitude(db));
        return scaled;
    });
}

} // namespace longtail
