// The built VST3 and LV2 in a host, against the built command line.
#include "Plugin/PluginHost.h"

#include "Cli/Shell.h"
#include "Instance/Playing.h"

#include <fstream>

using namespace longtail;
using namespace longtail::test;
using enum Setting;

namespace {

Buffer play(PluginHost& host, const Buffer& input, std::size_t outputs, std::size_t frames) {
    Buffer audio(std::max(input.channels(), outputs), frames);
    copy(input.view(), audio.view().subset(0, input.channels()).slice(0, input.frames()));
    return inBlocks(audio, outputs, {512, 1, 48, 441, 17, 300},
                    [&](ConstChannels, Channels out) { host.process(out); });
}

Bytes stateOf(const Preset& preset, std::size_t latencyFrames = 0) {
    Instance instance;
    instance.applyPreset(preset);
    instance.setLatencyFrames(latencyFrames);
    return instance.save();
}

Buffer rendered(const Shell& shell, const Preset& preset, const Buffer& input, double sampleRateHz) {
    savePreset(preset, shell / "preset.json");
    shell.write("dry.wav", input, {.sampleRateHz = sampleRateHz});
    shell.succeed("longtail render dry.wav --preset preset.json -o wet.wav");
    return shell.audio("wet.wav").samples;
}

} // namespace

TEST_CASE("the plugin nulls against the command line, after its response file has gone") {
    const PluginFormat format = GENERATE(PluginFormat::vst3, PluginFormat::lv2);
    const Shell scratch;
    const Preset preset{
        "Everything",
        {{scratch.write("true stereo.wav", noiseBuffer(4, 30'000, 1), {.sampleRateHz = 44'100})}},
        settingsOf({{mix, 61.23F},
                    {gain, -4},
                    {predelay, 17},
                    {lowCut, 90},
                    {highCut, 9000},
                    {width, 130},
                    {invert, 1},
                    {start, 3},
                    {end, 90},
                    {attack, 15},
                    {decay, 70},
                    {stretch, 123},
                    {reverse, 1},
                    {lowDamping, 20},
                    {highDamping, 50}})};
    const Buffer input = noiseBuffer(2, 20'000, 2, 0.2F);
    const Buffer expected = rendered(scratch, preset, input, rateHz);
    const Bytes state = stateOf(preset, 256);
    std::filesystem::remove(scratch / "true stereo.wav");

    PluginHost host(format);
    host.restore(state);
    REQUIRE(host.prepare({}, Pace::offline));
    const Buffer output = play(host, input, 2, expected.frames() + 256);
    CHECK(errorDb(output.view().slice(256, expected.frames()), expected.view()) < -100);
    CHECK(host.latencyFrames() == 256);
    Bytes saved = host.save();
    saved.resize(state.size()); // VST3 adds a trailer of its own.
    CHECK((saved == state));
    if (format == PluginFormat::vst3) // LV2 has no way to tell.
        CHECK(host.tailSeconds() * rateHz == Approx(expected.frames() - input.frames()).margin(1));
}

TEST_CASE("a factory preset nulls too, at another rate, with the state restored after preparing") {
    const Shell scratch;
    const Preset preset = loadPreset("factory:drum-room");
    const Buffer input = noiseBuffer(2, 5000, 3, 0.2F);
    const Buffer expected = rendered(scratch, preset, input, 44'100);

    PluginHost host(GENERATE(PluginFormat::vst3, PluginFormat::lv2));
    REQUIRE(host.prepare({.sampleRateHz = 44'100}, Pace::offline));
    host.restore(stateOf(preset));
    CHECK(errorDb(play(host, input, 2, expected.frames()).view(), expected.view()) < -100);
}

TEST_CASE("a host's own controls reach the sound, and nothing has touched OpenCL") {
    PluginHost host(GENERATE(PluginFormat::vst3, PluginFormat::lv2));
    REQUIRE(host.prepare({}, Pace::offline));
    host.set("Mix", "0");
    host.set("Output gain", "-20");
    CHECK(play(host, bufferOf({{1}, {1}}), 2, 1)[1][0] == Approx(0.1));

    std::ifstream maps("/proc/self/maps");
    for (std::string line; std::getline(maps, line);)
        REQUIRE_THAT(line, !mentions("OpenCL") && !mentions("longtail-gpu"));
}

TEST_CASE("VST3 plays mono, mono to stereo, surround and Ambisonics") {
    const Scratch scratch;
    const Buffer taps = noiseBuffer(1, 300, 4);
    PluginHost host(PluginFormat::vst3);
    host.restore(
        stateOf({.response = {{scratch.write("mono.wav", taps)}}, .settings = settingsOf({{normalize, 2}})}));
    for (const BusFormat format : {BusFormat{1, 1}, {1, 2}, {6, 6}, {12, 12}, {16, 16, rateHz, 512, true}}) {
        INFO(format.inputs << " to " << format.outputs);
        REQUIRE(host.prepare(format, Pace::offline));
        Buffer click(format.inputs, 1);
        click[format.inputs - 1][0] = 1;
        const Buffer output = play(host, click, format.outputs, 300);
        CHECK(errorDb(output.view().subset(format.outputs - 1, 1), taps.view()) < accuracyDb);
    }
}

TEST_CASE("a host may remove the plugin at once, while it still has news to tell") {
    const PluginFormat format = GENERATE(PluginFormat::vst3, PluginFormat::lv2);
    const Scratch scratch;
    const Bytes state = stateOf({.response = {{scratch.write("a.wav", noiseBuffer(2, 100, 5))}}}, 64);
    for (int round = 0; round < 20; ++round) {
        PluginHost host(format);
        host.restore(state);
        REQUIRE(host.prepare({}, Pace::live));
        host.set("Decay", "50");
        play(host, Buffer(2, 10), 2, 10);
    }
}
