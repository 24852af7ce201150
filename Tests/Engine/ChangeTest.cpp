// Changing the response while it plays.
#include "Support/Catch.h"
#include "Support/Rig.h"

#include <atomic>
#include <cmath>
#include <thread>

using namespace longtail;
using namespace longtail::test;

namespace {

constexpr std::size_t fadeFrames = 2'400;

Exact crossfaded(Exact from, const Exact& to, std::size_t start) {
    for (std::size_t channel = 0; channel < from.size(); ++channel)
        for (std::size_t frame = start; frame < from[channel].size(); ++frame) {
            const double gain = std::min(1.0, static_cast<double>(frame - start) / fadeFrames);
            from[channel][frame] = (1 - gain) * from[channel][frame] + gain * to[channel][frame];
        }
    return from;
}

} // namespace

TEST_CASE("a new response fades in over 50 ms, already ringing with the earlier input") {
    const auto [oldFrames, newFrames] =
        GENERATE(table<std::size_t, std::size_t>({{9'000, 14'000}, {14'000, 300}, {40, 16'000}}));
    const Pace pace = GENERATE(Pace::live, Pace::offline);
    const std::size_t latency = pace == Pace::live ? 0 : 700;
    CAPTURE(oldFrames, newFrames, latency);
    const Response before = denseResponse(2, 1, oldFrames, 1);
    const Response after = denseResponse(2, 1, newFrames, 2);
    constexpr std::size_t change = 20'000;
    constexpr std::size_t frames = 26'000;
    const Buffer input = noiseBuffer(2, frames, 3);

    Convolver convolver(
        before,
        LiveOptions{.blockFrames = 100, .latencyFrames = latency, .historyFrames = 16'000, .device = onCpu});
    Host host = steadyHost(100, pace);
    host.afterCall = [&](Convolver&, std::size_t played) {
        if (played == change)
            convolver.setResponse(after);
        if (pace == Pace::live)
            convolver.settle(300);
    };
    const Buffer output = play(convolver, input.view(), 1, frames, host);
    CHECK(errorDb(output.view(), crossfaded(convolveExactly(before, input.view(), frames, latency),
                                            convolveExactly(after, input.view(), frames, latency), change)) <=
          accuracyDb);
}

TEST_CASE("in silence a new response takes over without a fade") {
    const Response after = denseResponse(1, 1, 5'000, 4);
    const Buffer input = noiseBuffer(1, 2'000, 5);
    Convolver convolver(denseResponse(1, 1, 100, 6), LiveOptions{});
    for (std::uint64_t seed = 0; seed < 20; ++seed)
        convolver.setResponse(denseResponse(1, 1, 3'000, seed));
    convolver.setResponse(after);
    const Buffer output = play(convolver, input.view(), 1, 7'000, steadyHost(512, Pace::offline));
    CHECK(errorDb(output.view(), convolveExactly(after, input.view(), 7'000)) <= accuracyDb);
}

TEST_CASE("many changes a second under a steady tone neither click nor swell, and the last one wins") {
    // Each response passes the tone at full level, by a different mix of delays of whole periods.
    constexpr std::size_t period = 48;
    const auto variant = [](std::size_t number) {
        std::vector<float> taps(1 + period * (5 + number * 37 % 150));
        taps.front() = 0.25F;
        taps.back() = 0.75F;
        return monoResponse(std::move(taps));
    };
    constexpr std::size_t frames = 64'000;
    Buffer tone(1, frames);
    for (std::size_t frame = 0; frame < frames; ++frame)
        tone[0][frame] =
            static_cast<float>(std::sin(2 * M_PI * static_cast<double>(frame % period) / period));

    Convolver convolver(variant(0), LiveOptions{.blockFrames = 64, .historyFrames = 8'000, .device = onCpu});
    const std::size_t bytesOfOne = convolver.statistics().hostBytes;
    std::size_t changes = 0;
    Host host = steadyHost(64);
    host.afterCall = [&](Convolver&, std::size_t played) {
        if (played > 8'000 && played < 50'000 && played % 320 == 0)
            convolver.setResponse(variant(++changes));
        convolver.settle(300);
    };
    const Buffer output = play(convolver, tone.view(), 1, frames, host);
    CHECK(changes > 100);
    CHECK(errorDb(output.view().slice(8'000, 56'000), tone.view().slice(8'000, 56'000)) <= accuracyDb);
    CHECK(convolver.statistics().hostBytes < 2 * bytesOfOne);

    convolver.reset();
    const Buffer click = noiseBuffer(1, 1, 7);
    CHECK(errorDb(play(convolver, click.view(), 1, 8'000, steadyHost(64)).view(),
                  convolveExactly(variant(changes), click.view(), 8'000)) <= accuracyDb);
}

TEST_CASE("changes and resets from a busy thread leave the engine exact afterwards") {
    const Response last = denseResponse(2, 2, 70'000, 8);
    Convolver convolver(denseResponse(2, 2, 1'000, 9), LiveOptions{.blockFrames = 64, .device = onCpu});
    std::atomic<bool> changing = true;
    std::thread changer([&] {
        for (std::size_t change = 0; change < 40; ++change) {
            convolver.setResponse(denseResponse(2, 2, 100 + change * 7'919 % 90'000, change));
            convolver.placement();
            convolver.statistics();
        }
        convolver.setResponse(last);
        changing = false;
    });
    const Buffer noise = noiseBuffer(2, 5'000, 10);
    Host hurried = raggedHost(11, 64);
    hurried.afterCall = nullptr;
    for (std::size_t round = 0; changing; ++round) {
        play(convolver, noise.view(), 2, 5'000, hurried);
        if (round % 3 == 0)
            convolver.reset();
    }
    changer.join();

    convolver.reset();
    const ConstChannels input = noise.view().slice(0, 500);
    CHECK(errorDb(play(convolver, input, 2, 71'000, steadyHost(1'000, Pace::offline)).view(),
                  convolveExactly(last, input, 71'000)) <= accuracyDb);
}

TEST_CASE("a response of another shape is refused, and the old one plays on") {
    const Response response = denseResponse(2, 2, 100, 12);
    Convolver convolver(response, LiveOptions{});
    CHECK_THROWS_WITH(convolver.setResponse(denseResponse(1, 2, 100, 1)), mentions("1 inputs"));
    CHECK_THROWS_WITH(convolver.setResponse(denseResponse(2, 2, 100, 1, 44'100)), mentions("44100 Hz"));
    const Buffer input = noiseBuffer(2, 600, 13);
    CHECK(errorDb(play(convolver, input.view(), 2, 700, steadyHost(64)).view(),
                  convolveExactly(response, input.view(), 700)) <= accuracyDb);
}
