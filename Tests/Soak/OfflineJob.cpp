#include "Soak/OfflineJob.h"

#include "Soak/Subject.h"

#include <fmt/core.h>

#include <cmath>

namespace longtail::test {
namespace {

/// Few taps, wide apart, so that the direct sum over the whole input is quick.
Response sparseResponse(Random& random) {
    const Response dense = randomResponse(random, 2, 30'000);
    std::vector<Path> paths = dense.paths();
    for (Path& path : paths) {
        std::vector<float> taps(path.taps->size());
        for (const float tap : noise(40, random()))
            taps[random() % taps.size()] = tap;
        path.taps = makeTaps(std::move(taps));
    }
    return {dense.inputs(), dense.outputs(), dense.sampleRateHz(), std::move(paths)};
}

} // namespace

bool runOfflineJob(std::uint64_t seed, const std::shared_ptr<Environment>& environment) {
    Random random(seed);
    const Response response = sparseResponse(random);
    const Buffer input = noiseBuffer(response.inputs(), between(random, 50'000, 200'000), random());
    Convolver convolver(response, OfflineOptions{.inputFrames = octavesBetween(random, 1'000, 10'000'000),
                                                 .device = oneIn(random, 6) ? onCpu : onFirstDevice,
                                                 .environment = environment});
    const bool hadDevice = !convolver.placement().device.empty();

    Host host = raggedHost(random(), octavesBetween(random, 5'000, input.frames()), Pace::offline);
    host.inPlace = oneIn(random, 4);
    host.afterCall = [&](Convolver&, std::size_t) { pauseUpTo(random, 10'000); };
    const Buffer output = play(convolver, input.view(), response.outputs(), input.frames(), host);
    const double error =
        errorAtFullLevelDb(output.view(), convolveExactly(response, input.view(), input.frames()), response);
    const Placement place = convolver.placement();
    if (std::isnan(error) || error > accuracyDb)
        throw std::runtime_error(
            fmt::format("the error of offline job {} is {:.1f} dB; {}", seed, error, place.reason));
    return hadDevice && place.device.empty();
}

} // namespace longtail::test
