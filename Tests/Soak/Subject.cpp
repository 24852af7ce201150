#include "Soak/Subject.h"

#include "Dsp/Levels.h"
#include "Support/RealTimeTrap.h"

#include <fmt/core.h>

#include <cmath>
#include <future>

namespace longtail::test {

void pauseUpTo(Random& random, std::size_t microseconds) {
    std::this_thread::sleep_for(std::chrono::microseconds(octavesBetween(random, 1, microseconds)));
}

double errorAtFullLevelDb(ConstChannels output, const Exact& expected, const Response& response) {
    double error = 0;
    for (std::size_t channel = 0; channel < output.channels(); ++channel)
        for (std::size_t frame = 0; const double sample : output[channel])
            error += std::pow(sample - expected[channel][frame++], 2);
    double level = 0;
    for (const Path& path : response.paths())
        level += energy(*path.taps) * static_cast<double>(output.frames()) / 3;
    return error == 0 ? -HUGE_VAL : powerToDb(error / level);
}

void Subject::storm(std::uint64_t seed) {
    std::future<void> changes = std::async(std::launch::async, [this, seed] {
        Random random(~seed);
        for (std::size_t left = octavesBetween(random, 1, 16); left > 0; --left) {
            pauseUpTo(random, 50'000);
            change(random, left == 1);
        }
    });
    Random random(seed);
    for (std::size_t left = between(random, 1, 12); left > 0; --left) {
        interrupt(random);
        playRoughly(random);
        if (oneIn(random, 8)) {
            if (const std::string_view forbidden = forbiddenCallIn([&] { reset(); }); forbidden != "nothing")
                throw std::runtime_error(fmt::format("a reset called {}", forbidden));
            recent_ = {};
        }
    }
    changes.get();
    playRoughly(random); // So that trouble may come last, with no change after it to cover for it.
}

void Subject::playRoughly(Random& random) {
    const Format bus = format();
    const bool silent = oneIn(random, 8);
    const std::size_t frames = octavesBetween(random, 64, silent ? 4 * longestResponse : 30'000);
    Buffer input = silent ? Buffer(bus.inputs, frames) : noiseBuffer(bus.inputs, frames, random());
    for (const float oddity : {NAN, INFINITY, -INFINITY, 1e-41F})
        input[random() % bus.inputs][random() % frames] = oddity;

    Host host = raggedHost(random(), bus.blockFrames * (oneIn(random, 4) ? 5 : 1),
                           oneIn(random, 8) ? Pace::offline : Pace::live);
    host.inPlace = oneIn(random, 2);
    const std::size_t callsPerPause = 1 + frames / bus.blockFrames / octavesBetween(random, 1, 100);
    play(input, host, [&](std::size_t) {
        if (oneIn(random, callsPerPause))
            pauseUpTo(random, 2'000);
    });
}

Buffer Subject::playCalmly(Random& random, std::size_t frames) {
    settle();
    return play(noiseBuffer(format().inputs, frames, random()), raggedHost(random(), format().blockFrames),
                [&](std::size_t) { settle(); });
}

Buffer Subject::play(const Buffer& input, const Host& host,
                     const std::function<void(std::size_t)>& afterCall) {
    Buffer output = test::play([&](ConstChannels in, Channels out) { process(in, out, host.pace); },
                               input.view(), format().outputs, input.frames(), host, afterCall);
    for (std::size_t channel = 0; channel < output.channels(); ++channel)
        if (!isFinite(output[channel]))
            throw std::runtime_error("a sample of the output is not finite");

    Buffer recent(input.channels(), 2 * longestResponse);
    const std::size_t fresh = std::min(input.frames(), recent.frames());
    const std::size_t kept = recent.frames() - fresh;
    if (recent_.channels() == recent.channels())
        copy(recent_.view().slice(fresh, kept), recent.view().slice(0, kept));
    copy(input.view().slice(input.frames() - fresh, fresh), recent.view().slice(kept, fresh));
    recent_ = std::move(recent);
    return output;
}

void Subject::recover(std::uint64_t seed, Tally& tally) {
    constexpr std::size_t comparedFrames = 1'000;
    Random random(seed);
    const Promise promised = promise();
    const std::uint64_t lateCalls = statistics().lateCalls;
    playCalmly(random, promised.afterFrames);
    const Buffer output = playCalmly(random, comparedFrames);

    const Exact expected =
        convolveEndExactly(promised.response, recent_.view(), comparedFrames, promised.latencyFrames);
    const double error = errorAtFullLevelDb(output.view(), expected, promised.response);
    const Placement place = placement();
    if (std::isnan(error) || error > accuracyDb)
        throw std::runtime_error(fmt::format("the error after a storm is {:.1f} dB: {} to {} channels, {} "
                                             "taps at {} Hz, block {}, latency {}; {}",
                                             error, format().inputs, format().outputs,
                                             promised.response.frames(), promised.response.sampleRateHz(),
                                             format().blockFrames, promised.latencyFrames, place.reason));
    ++tally.recoveries;
    tally.afterLateness += lateCalls > 0 ? 1 : 0;
    tally.onDevice += place.device.empty() ? 0 : 1;
    tally.afterDeviceLoss += place.reason.find("given up") == std::string::npos ? 0 : 1;
}

} // namespace longtail::test
