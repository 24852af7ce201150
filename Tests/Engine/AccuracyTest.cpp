// The engine on the CPU computes the convolution, whatever the response and however it is called.
#include "Support/Catch.h"
#include "Support/Rig.h"

#include <cmath>

using namespace longtail;
using namespace longtail::test;

TEST_CASE("offline, random matrices match the direct sum") {
    const std::uint64_t seed = GENERATE(range(0U, 30U));
    CAPTURE(seed);
    Random random(seed);
    const Response response = randomResponse(random, 4, 9'000);
    const Buffer input = noiseBuffer(response.inputs(), octavesBetween(random, 1, 20'000), seed);
    const OfflineOptions options{
        .inputFrames = seed % 2 * input.view().frames(), .device = onCpu, .threads = between(random, 1, 2)};
    const Host host = raggedHost(seed, octavesBetween(random, 500, 100'000), Pace::offline);
    CHECK(errorThrough(response, options, input.view(), host) <= accuracyDb);
}

TEST_CASE("live, random matrices match the direct sum at any latency and block sequence") {
    const std::uint64_t seed = GENERATE(range(100U, 140U));
    CAPTURE(seed);
    Random random(seed);
    const Response response = randomResponse(random, 3, 20'000);
    const Buffer input = noiseBuffer(response.inputs(), between(random, 1, 8'000), seed);
    const LiveOptions options{.blockFrames = octavesBetween(random, 16, 4096),
                              .latencyFrames = seed % 3 == 0 ? octavesBetween(random, 1, 9'000) : 0,
                              .device = onCpu};
    const Pace pace = seed % 4 == 0 ? Pace::offline : Pace::live;
    Host host = seed % 5 == 0 ? steadyHost(options.blockFrames, pace)
                              : raggedHost(seed, options.blockFrames * (1 + seed % 2), pace);
    host.inPlace = random() % 2 == 0;
    if (pace == Pace::offline)
        host.afterCall = nullptr;
    CHECK(errorThrough(response, options, input.view(), host, options.latencyFrames) <= accuracyDb);
}

TEST_CASE("a long response, which takes workers and the largest transforms, matches the direct sum") {
    const Response response = denseResponse(2, 2, 400'000, 1);
    const Buffer input = noiseBuffer(2, 300, 2);
    const LiveOptions live{.blockFrames = 128, .device = onCpu};
    REQUIRE(cpuPlan(response, live).stages.back().runner == Runner::workers);
    Host host = steadyHost(128, Pace::offline);
    host.afterCall = nullptr;
    CHECK(errorThrough(response, live, input.view(), host) <= accuracyDb);
    CHECK(errorThrough(response, OfflineOptions{.device = onCpu}, input.view(),
                       steadyHost(1 << 20, Pace::offline)) <= accuracyDb);
}

TEST_CASE("sums of thousands of terms stay accurate") {
    const Response response = denseResponse(256, 1, 700, 3);
    const Buffer input = noiseBuffer(256, 1'000, 4);
    CHECK(errorThrough(response, LiveOptions{.blockFrames = 16, .device = onCpu}, input.view(),
                       steadyHost(16, Pace::offline)) <= accuracyDb);
}

TEST_CASE("a tap on, before and after every partition boundary lands on its frame") {
    const LiveOptions options{.blockFrames = 64, .device = onCpu};
    std::vector<float> taps(40'000, 1e-12F); // Not silent, so that the plan is that of a dense response.
    std::vector<std::size_t> places;
    for (const Stage& stage : cpuPlan(monoResponse(taps), options).stages)
        for (std::size_t edge = stage.offset; edge < std::min(stage.end(), taps.size() - 1);
             edge += stage.size)
            places.insert(places.end(), {edge - std::min<std::size_t>(edge, 1), edge, edge + 1});
    REQUIRE(places.size() > 20);
    const Buffer input = noiseBuffer(1, 100, 5);
    for (const std::size_t place : places) {
        CAPTURE(place);
        taps[place] = 1;
        CHECK(errorThrough(monoResponse(taps), options, input.view(), steadyHost(4096, Pace::offline)) <=
              accuracyDb);
        taps[place] = 1e-12F;
    }
}

TEST_CASE("very short responses play") {
    const Response response = denseResponse(1, 1, GENERATE(1U, 2U, 15U, 17U), 6);
    const Buffer input = noiseBuffer(1, 3'000, 7);
    CHECK(errorThrough(response, LiveOptions{.blockFrames = 256}, input.view(), raggedHost(1, 256)) <=
          accuracyDb);
    CHECK(errorThrough(response, OfflineOptions{}, input.view(), steadyHost(999, Pace::offline)) <=
          accuracyDb);
}

TEST_CASE("odd block sizes, and blocks larger than announced, give the same sound") {
    const auto [announced, actual] = GENERATE(table<std::size_t, std::size_t>(
        {{1, 1}, {48, 48}, {441, 441}, {1000, 1000}, {512, 1}, {64, 1000}, {64, 20'000}}));
    CAPTURE(announced, actual);
    const Response response = denseResponse(2, 2, actual == 1 ? 3'000 : 60'000, 8);
    const Buffer input = noiseBuffer(2, 1'500, 9);
    CHECK(errorThrough(response, LiveOptions{.blockFrames = announced, .device = onCpu}, input.view(),
                       steadyHost(actual)) <= accuracyDb);
}

TEST_CASE("a silent response gives silence") {
    const Response response = monoResponse(std::vector<float>(GENERATE(0U, 100U)));
    const Buffer input = noiseBuffer(1, 500, 10);
    CHECK(errorThrough(response, LiveOptions{}, input.view(), steadyHost(64)) == -HUGE_VAL);
    CHECK(errorThrough(response, OfflineOptions{}, input.view(), steadyHost(64, Pace::offline)) == -HUGE_VAL);
}

TEST_CASE("NaN and infinity in the input count as silence") {
    const Response response = denseResponse(1, 1, 5'000, 11);
    Buffer clean = noiseBuffer(1, 4'000, 12);
    Buffer dirty = noiseBuffer(1, 4'000, 12);
    std::size_t frame = 0;
    for (const float bad : {NAN, INFINITY, -INFINITY, 3e38F}) {
        frame += 441; // The last of a call, past the last whole vector.
        clean[0][frame - 1] = clean[0][frame + 7] = 0;
        dirty[0][frame - 1] = dirty[0][frame + 7] = bad;
    }
    Convolver convolver(response, LiveOptions{.blockFrames = 441});
    CHECK(errorDb(play(convolver, dirty.view(), 1, 9'000, steadyHost(441)).view(),
                  convolveExactly(response, clean.view(), 9'000)) <= accuracyDb);
}

TEST_CASE("after the tail the output is exactly zero, and new sound is right") {
    const Response response = denseResponse(1, 2, 3'000, 13);
    Buffer input = noiseBuffer(1, 20'000, 14);
    clear(input.view().slice(1'000, 12'345));
    Convolver convolver(response, LiveOptions{.blockFrames = 100});
    const Buffer output = play(convolver, input.view(), 2, 23'000, steadyHost(100));
    CHECK(errorDb(output.view(), convolveExactly(response, input.view(), 23'000)) <= accuracyDb);
    CHECK(std::ranges::count(output[1].subspan(4'200, 9'000), 0.0F) == 9'000);
}

TEST_CASE("a reset forgets all input, and the same job then gives the same bits") {
    const Response response = denseResponse(2, 2, 100'000, 15);
    const Buffer input = noiseBuffer(2, 70'000, 16);
    const std::size_t block = GENERATE(100U, 8192U);
    Host host = steadyHost(block, Pace::offline);
    host.afterCall = nullptr;
    Convolver convolver(response, LiveOptions{.blockFrames = block, .device = onCpu});
    const Buffer first = play(convolver, input.view(), 2, 70'000, host);
    convolver.reset();
    CHECK(errorDb(play(convolver, input.view(), 2, 70'000, host).view(), first.view()) == -HUGE_VAL);
}
