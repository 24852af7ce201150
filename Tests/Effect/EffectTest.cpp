#include "Effect/Effect.h"

#include "Effect/Relay.h"
#include "Effect/Signals.h"
#include "Files/Scratch.h"
#include "Support/Catch.h"

using namespace longtail;
using namespace longtail::test;
using enum Setting;

namespace {

const LiveOptions live{.blockFrames = 256, .device = {DeviceChoice::Kind::cpu}};

/// Input n to output n, untouched, as far as both go.
Response wire(std::size_t inputs, std::size_t outputs) {
    std::vector<Path> paths(std::min(inputs, outputs));
    for (std::size_t channel = 0; channel < paths.size(); ++channel)
        paths[channel] = {channel, channel, makeTaps({1})};
    return {inputs, outputs, rateHz, paths};
}

Buffer play(Effect& effect, const Buffer& input, std::size_t outputs) {
    return inBlocks(input, outputs, {1, 48, 0, 441, 1000, 256},
                    [&](ConstChannels in, Channels out) { effect.process(in, out, Pace::offline); });
}

Buffer play(const Response& response, const Settings& settings, const Buffer& input,
            const LiveOptions& options = live) {
    Effect effect(response, settings, options, {});
    return play(effect, input, response.outputs());
}

double gainAtDb(const Settings& settings, double hz) {
    return levelDb(play(wire(3, 3), settings, tone(3, 24'000, hz))[2].last(12'000));
}

} // namespace

TEST_CASE("neutral settings give the convolver's own bits") {
    const Response response = denseResponse(2, 3, 3000, 1);
    const Buffer input = noiseBuffer(2, 5000, 2);
    const OfflineOptions options{.inputFrames = 5000, .device = live.device};
    Buffer bare(3, 5000);
    Buffer through(3, 5000);
    Convolver(response, options).process(input.view(), bare.view());
    Effect(response, {}, options).process(input.view(), through.view());
    CHECK((valuesOf(through) == valuesOf(bare)));
}

TEST_CASE("mix, gain, polarity, pre-delay and latency are exact from the first frame") {
    const Response response = denseResponse(2, 2, 700, 3);
    const Buffer input = noiseBuffer(2, 6000, 4);
    const Settings settings = settingsOf({{mix, 30}, {gain, -6}, {predelay, 10}, {invert, 1}});
    const auto expected = [&](std::size_t latency) {
        Exact exact = convolveExactly(response, input.view(), 6000, latency + 480);
        for (std::size_t channel = 0; channel < 2; ++channel)
            for (std::size_t frame = latency; frame < 6000; ++frame)
                exact[channel][frame] = std::pow(10, -0.3) *
                                        (0.7 * input[channel][frame - latency] - 0.3 * exact[channel][frame]);
        return exact;
    };

    for (const std::size_t latency : {0U, 100U, 1024U}) {
        LiveOptions options = live;
        options.latencyFrames = latency;
        CHECK(errorDb(play(response, settings, input, options).view(), expected(latency)) < accuracyDb);
        Effect fixed(response, settings, options);
        CHECK(errorDb(play(fixed, input, 2).view(), expected(latency)) < accuracyDb);
    }
    Effect offline(response, settings, OfflineOptions{.device = live.device});
    CHECK(errorDb(play(offline, input, 2).view(), expected(0)) < accuracyDb);
}

TEST_CASE("the longest pre-delay holds as its ring wraps") {
    const Buffer input = noiseBuffer(1, 220'000, 5);
    const Buffer output = play(wire(1, 1), settingsOf({{predelaySync, 10}, {tempo, 30}}), input);
    CHECK(errorDb(output.view(), convolveExactly(wire(1, 1), input.view(), 220'000, 96'000)) < accuracyDb);
}

TEST_CASE("a synced pre-delay is its note's length") {
    const auto frames = [](std::string_view note) {
        return settingsOf({{predelay, 5}, {tempo, 100}, {predelaySync, parseSetting(predelaySync, note)}})
            .predelayFrames(rateHz);
    };
    CHECK(frames("off") == 240);
    CHECK(frames("1/4") == 28'800);
    CHECK(frames("1/8d") == 21'600);
    CHECK(frames("1/8T") == 9600);
    CHECK(frames("1/64") == 1800);
}

TEST_CASE("bypass gives the input's bits, delayed by the latency") {
    const Buffer input = noiseBuffer(2, 3000, 6);
    LiveOptions options = live;
    options.latencyFrames = 128;
    const Buffer output =
        play(denseResponse(2, 2, 500, 7), settingsOf({{bypass, 1}, {gain, 12}}), input, options);
    CHECK(std::ranges::equal(output[1].subspan(128), input[1].first(3000 - 128)));
}

TEST_CASE("a mono dry signal feeds both sides, and a mono output gets the mean") {
    const Settings dry = settingsOf({{mix, 0}});
    using Values = std::vector<std::vector<float>>;
    CHECK(valuesOf(play(wire(1, 2), dry, bufferOf({{1, 2}}))) == Values{{1, 2}, {1, 2}});
    CHECK(valuesOf(play(wire(2, 1), dry, bufferOf({{1, 2}, {3, 0}}))) == Values{{2, 1}});
    CHECK(valuesOf(play(wire(2, 3), dry, bufferOf({{1}, {3}}))) == Values{{1}, {3}, {0}});
    Effect ambisonic(wire(1, 4), dry, live, {.ambisonic = true});
    CHECK(valuesOf(play(ambisonic, bufferOf({{1}}), 4)) == Values{{1}, {0}, {0}, {0}});
}

TEST_CASE("the cuts are Butterworth filters on the wet signal alone") {
    CHECK(gainAtDb(settingsOf({{lowCut, 200}}), 200) == Approx(-3.01).margin(0.05));
    CHECK(gainAtDb(settingsOf({{lowCut, 200}}), 48) == Approx(-24.8).margin(0.1));
    CHECK(gainAtDb(settingsOf({{lowCut, 200}}), 4000) == Approx(0).margin(0.01));
    CHECK(gainAtDb(settingsOf({{highCut, 1000}}), 1000) == Approx(-3.01).margin(0.05));
    CHECK(gainAtDb(settingsOf({{highCut, 1000}}), 100) == Approx(0).margin(0.01));
    CHECK(gainAtDb(settingsOf({{highCut, 1000}, {mix, 0}}), 8000) == Approx(0).margin(0.001));
}

TEST_CASE("width scales the side signal") {
    const Buffer left = bufferOf({{1}, {0}});
    const Buffer mono = play(wire(2, 2), settingsOf({{width, 0}}), left);
    const Buffer wide = play(wire(2, 2), settingsOf({{width, 200}}), left);
    CHECK(errorDb(mono.view(), Exact{{0.5}, {0.5}}) < accuracyDb);
    CHECK(errorDb(wide.view(), Exact{{1.5}, {-0.5}}) < accuracyDb);
}

TEST_CASE("no setting clicks when it jumps from end to end, and each arrives") {
    Buffer input = tone(2, 24'000, 100);
    std::ranges::fill(input[1], 0.0F);
    for (const SettingInfo& row : settingTable()) {
        if (row.role == SettingInfo::Role::shaping)
            continue;
        INFO(row.id);
        const Response response(2, 2, rateHz, {{0, 0, makeTaps({-0.5F})}});
        const float top = row.setting == gain ? 0 : row.setting == predelay ? 33 : row.highest;
        const auto at = [&](float value) {
            return settingsOf({{predelay, 3}, {tempo, 300}, {row.setting, value}});
        };
        Effect effect(response, at(row.lowest), live, {});
        std::size_t block = 0;
        const Buffer output = inBlocks(input, 2, {250}, [&](ConstChannels in, Channels out) {
            ++block;
            if (block % 9 == 0 && block < 50)
                effect.set(at(block % 2 == 1 ? top : row.lowest));
            effect.process(in, out, Pace::offline);
        });
        CHECK(largestStep(output[0]) < 0.02F); // The tone's own is 0.013.
        const Buffer steady = play(response, at(top), input);
        CHECK(errorDb(output.view().slice(23'000, 1000), steady.view().slice(23'000, 1000)) < -70);
    }
}

TEST_CASE("NaN, infinity and overflow leave no trace in the dry signal or the filters") {
    const Settings settings = settingsOf({{mix, 50}, {lowCut, 300}, {highCut, 3000}, {predelay, 1}});
    const Response response = denseResponse(1, 1, 100, 8);
    Buffer input = noiseBuffer(1, 20'000, 9);
    input[0][10] = input[0][20] = 0;
    const Buffer clean = play(response, settings, input);
    input[0][10] = NAN;
    input[0][20] = INFINITY;
    CHECK(errorDb(play(response, settings, input).view(), clean.view()) < accuracyDb);

    const Response huge(1, 1, rateHz, {{0, 0, makeTaps({1e25F})}});
    const Buffer steady = play(huge, settings, input);
    input[0][30] = 1e19F;
    const Buffer overflowed = play(huge, settings, input);
    CHECK(errorDb(overflowed.view().slice(15'000, 5000), steady.view().slice(15'000, 5000)) < -100);
}

TEST_CASE("the tail holds a high cut's ringing, however near the Nyquist frequency") {
    const double hz = GENERATE(16'000.0, 44'100.0);
    const Settings settings = settingsOf({{highCut, GENERATE(500.0F, 4000.0F, 11'000.0F, 19'000.0F)}});
    const std::size_t tail = tailFrames(1, hz, settings);
    Buffer click(1, tail + 100);
    click[0][0] = 1;
    Effect effect({1, 1, hz, {{0, 0, makeTaps({1})}}}, settings, live, {});
    CHECK(levelDb(play(effect, click, 1)[0].subspan(tail + 1)) < -120);
}

TEST_CASE("after the reported tail there is silence, and a reset brings it at once") {
    const Response response = denseResponse(1, 1, 300, 10);
    CHECK(tailFrames(300, rateHz, {}) == 299);
    CHECK(tailFrames(300, rateHz, settingsOf({{predelay, 10}})) == 779);

    const Settings settings = settingsOf({{predelay, 10}, {lowCut, 40}});
    const std::size_t tail = tailFrames(300, rateHz, settings);
    Buffer click(1, tail + 2000);
    click[0][0] = 1;
    Effect effect(response, settings, live, {});
    const Buffer output = play(effect, click, 1);
    CHECK(levelDb(output[0].subspan(779, 500)) > -90);
    CHECK(levelDb(output[0].subspan(tail + 1)) < -150);

    play(effect, noiseBuffer(1, 2000, 11), 1);
    effect.reset();
    CHECK(largestStep(play(effect, Buffer(1, 2000), 1)[0]) == 0);
}

TEST_CASE("a relay from one block size to another changes nothing that is heard") {
    const Response response = denseResponse(2, 2, 5'000, 20);
    const Settings settings = settingsOf({{mix, 70}, {predelay, 10}});
    const auto make = [&](std::size_t blockFrames) {
        return Effect(response, settings, LiveOptions{.blockFrames = blockFrames, .latencyFrames = 100});
    };
    const Buffer input = noiseBuffer(2, 24'000, 21);
    Relay relay(make(64), 2, 2);
    std::size_t handovers = 0;
    const Buffer output = inBlocks(input, 2, {64, 1'500, 0}, [&](ConstChannels in, Channels out) {
        relay.process(in, out, Pace::offline);
        if (relay.isReady())
            relay.handOver(make(++handovers % 2 == 0 ? 32 : 2'048),
                           tailFrames(response.frames(), rateHz, settings) + 100);
    });
    Effect steady = make(64);
    CHECK(errorDb(output.view(), play(steady, input, 2).view()) < accuracyDb);
    CHECK(handovers == 4);
}
