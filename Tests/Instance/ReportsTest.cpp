// Faults that users of other convolution plugins report.
#include "Dsp/Levels.h"
#include "Engine/Environment.h"
#include "Instance/Playing.h"

using namespace longtail;
using namespace longtail::test;
using enum Setting;

namespace {

Buffer dyingNoise(std::size_t channels, std::size_t frames, std::size_t paddedFrames) {
    Buffer taps(channels, paddedFrames);
    for (std::size_t channel = 0; channel < channels; ++channel) {
        const std::vector<float> samples = noise(frames, channel);
        for (std::size_t frame = 0; frame < frames; ++frame)
            taps[channel][frame] = samples[frame] * std::pow(0.99F, static_cast<float>(frame));
    }
    return taps;
}

/// Of a 1 kHz tone through the file, with default settings.
std::vector<double> levelsDb(const std::filesystem::path& file, double sampleRateHz) {
    Instance instance;
    instance.applyPreset({.response = {{file}}});
    instance.prepare({.sampleRateHz = sampleRateHz});
    const auto frames = static_cast<std::size_t>(sampleRateHz / 20);
    const Buffer output = bounce(instance, tone(2, 2 * frames, 1000, sampleRateHz));
    return {levelDb(output[0].last(frames)), levelDb(output[1].last(frames))};
}

} // namespace

TEST_CASE("the level changes neither with the sample rate nor with padding") {
    const Scratch scratch;
    const double expected = levelsDb(scratch.write("a.wav", dyingNoise(2, 1000, 1000)), 48'000)[0];
    for (const double hz : {44'100, 96'000, 192'000})
        CHECK(levelsDb(scratch / "a.wav", hz)[0] == Approx(expected).margin(0.1));
    CHECK(levelsDb(scratch.write("b.wav", dyingNoise(2, 1000, 241'000)), 48'000)[0] ==
          Approx(expected).margin(0.05));
}

TEST_CASE("normalising does not shift the image") {
    const Scratch scratch;
    const std::vector<double> levels = levelsDb(scratch.write("a.wav", bufferOf({{10}, {1}})), 48'000);
    CHECK(levels[0] == Approx(0).margin(0.01));
    CHECK(levels[1] == Approx(-20).margin(0.01));
}

TEST_CASE("responses of a few taps play") {
    const Scratch scratch;
    Instance instance;
    instance.prepare({});
    for (const std::size_t frames : {1U, 2U, 15U, 17U}) {
        const Buffer taps = noiseBuffer(2, frames, frames);
        loadExactly(instance, {scratch.write("ß 東京 " + std::string(200, 'n') + ".wav", taps)});
        CHECK(errorAgainstDb(instance, taps) < accuracyDb);
    }
}

TEST_CASE("a click gives the whole response, to its last tap and across every seam, at any block size") {
    const Scratch scratch;
    const Buffer taps = noiseBuffer(2, 20'000, 1);
    Instance instance;
    instance.prepare({.blockFrames = 64});
    loadExactly(instance, {scratch.write("a.wav", taps)});
    Buffer click(2, 20'000);
    click[0][0] = click[1][0] = 1;
    for (const std::size_t frames : {1U, 48U, 441U, 1000U}) {
        instance.reset();
        const Buffer output = inBlocks(click, 2, {frames, 0}, [&](ConstChannels in, Channels out) {
            instance.process(in, out, Pace::offline);
        });
        CHECK(errorDb(output.view(), taps.view()) < accuracyDb);
    }
    CHECK(instance.tailSeconds() * rateHz == Approx(19'999));
}

TEST_CASE("NaN does not silence the track, and a dying sound leaves no denormals") {
    const Scratch scratch;
    Instance instance;
    instance.prepare({});
    loadExactly(instance, {scratch.write("a.wav", bufferOf({{1, 1e-40F}}))});
    instance.set(highCut, 500);
    instance.set(mix, 50);
    Buffer input(2, 30'000);
    input[0][0] = NAN;
    input[0][1] = -INFINITY;
    input[0][2] = 1;
    input[0][20'000] = 1e-40F;
    const Buffer output = bounce(instance, input);
    CHECK(output[0][2] == Approx(0.5).margin(0.01));
    CHECK(std::ranges::all_of(output[0], [](float sample) { return sample == 0 || std::isnormal(sample); }));
}

TEST_CASE("changing the response under a tone, many times a second, neither clicks nor swells") {
    const Scratch scratch;
    const std::array files{scratch.write("a.wav", bufferOf({{1}})),
                           scratch.write("b.wav", bufferOf({{0, 0, -1}}))};
    Instance instance;
    instance.prepare({});
    loadExactly(instance, {files[0]});
    std::size_t block = 0;
    const Buffer output = inBlocks(tone(2, 48'000, 100), 2, {250}, [&](ConstChannels in, Channels out) {
        ++block;
        if (block % 3 == 0 && block < 100)
            instance.load({{files[block % 2]}});
        instance.process(in, out, Pace::offline);
    });
    CHECK(largestStep(output[0]) < 0.015F);
    CHECK(peak(output[0]) < 1.001F);
    CHECK(output[0][47'642] == Approx(-1));
}

TEST_CASE("a preset's higher gain does not reach the loud response that it replaces") {
    const Scratch scratch;
    Instance instance;
    instance.prepare({});
    loadExactly(instance, {scratch.write("loud.wav", bufferOf({{30}}))});
    instance.set(gain, -30);
    std::size_t block = 0;
    const Buffer output = inBlocks(tone(2, 36'000, 100), 2, {240}, [&](ConstChannels in, Channels out) {
        if (++block == 20)
            instance.applyPreset({.response = {{scratch.write("unit.wav", bufferOf({{1}}))}}});
        instance.finish();
        instance.process(in, out, Pace::live);
    });
    CHECK(peak(output[0]) < 1.001F);
    CHECK(levelDb(output[0].last(4800)) == Approx(0).margin(0.01));
}

TEST_CASE("a reopened project has its reverb from the first frame, the same every time, without the file") {
    const Scratch scratch;
    const Buffer taps = noiseBuffer(2, 2500, 2);
    Instance saver;
    loadExactly(saver, {scratch.write("a.wav", taps)});
    const Bytes state = saver.save();
    std::filesystem::remove(scratch / "a.wav");

    Instance before;
    before.restore(state);
    before.prepare({});
    Instance after;
    after.prepare({});
    after.restore(state);
    const Buffer input = noiseBuffer(2, 6000, 3);
    const Buffer output = bounce(before, input);
    CHECK(errorDb(output.view(), convolveExactly(parallelResponse(taps), input.view(), 6000)) < accuracyDb);
    CHECK((valuesOf(bounce(after, input)) == valuesOf(output)));
    before.prepare({});
    CHECK((valuesOf(bounce(before, input)) == valuesOf(output)));
    CHECK(after.status().source.files.at(0) == scratch / "a.wav");
}

TEST_CASE("a bounce that starts before the response has loaded waits for it") {
    const Scratch scratch;
    const Buffer taps = noiseBuffer(2, 200'000, 4);
    Instance instance;
    instance.prepare({});
    bounce(instance, Buffer(2, 100));
    instance.applyPreset(
        {.response = {{scratch.write("a.wav", taps)}}, .settings = settingsOf({{normalize, 2}})});
    CHECK(errorAgainstDb(instance, taps) < accuracyDb);
}

TEST_CASE("it recovers from a worker that is starved for a second") {
    const Scratch scratch;
    const Buffer taps = noiseBuffer(2, 100'000, 5);
    const auto environment = std::make_shared<Environment>(0); // The test is the worker.
    Instance instance({}, largestEmbeddedBytes, environment);
    instance.setDevice({{DeviceChoice::Kind::cpu}});
    loadExactly(instance, {scratch.write("a.wav", taps)});
    instance.prepare({.blockFrames = 64});

    std::optional<WorkerPool::Piece> stuck;
    const auto play = [&](const Buffer& input, bool starved) {
        return inBlocks(input, 2, {64}, [&](ConstChannels in, Channels out) {
            instance.process(in, out, Pace::live);
            if (!stuck)
                stuck = environment->workers.claim();
            for (; !starved && stuck; stuck = environment->workers.claim())
                stuck->run();
        });
    };
    play(noiseBuffer(2, 48'000, 6, 1e-12F), true); // Too faint to count in what follows.
    CHECK(instance.statistics().lateCalls > 0);

    Buffer click(2, 100'000);
    click[0][0] = click[1][0] = 1;
    const Buffer output = play(click, false);
    CHECK(errorDb(output.view(), taps.view()) < accuracyDb);
}
