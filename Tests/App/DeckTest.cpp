// The app's sources, exports and command line, without a window or a device.
#include "Standalone/Deck.h"
#include "Dsp/Levels.h"
#include "Files/ResponseLoader.h"
#include "Files/Scratch.h"
#include "Standalone/Arguments.h"
#include "Standalone/Export.h"
#include "Support/Catch.h"
#include "Support/RealTimeTrap.h"
#include "Support/Reference.h"

#include <numbers>

using namespace longtail;
using namespace longtail::test;

namespace {

/// A deck whose response changes nothing.
struct Bench {
    Bench() {
        instance.applyPreset({.response = {{scratch.write("wire.wav", bufferOf({{1}}))}}});
        instance.finish();
        deck.setDevice(BusFormat{.blockFrames = 128});
        deck.finish();
    }

    void open(const Buffer& audio, double rateHz = 48'000) {
        deck.open(scratch.write("dry.wav", audio, {.sampleRateHz = rateHz}));
        deck.choose(Deck::Source::file);
        deck.finish();
    }

    Buffer play(std::size_t frames) {
        const Buffer input = noiseBuffer(2, frames, 7);
        Buffer output(2, frames);
        CHECK(forbiddenCallIn([&] { deck.process(input.view(), output.view()); }) == std::string("nothing"));
        return output;
    }

    Scratch scratch;
    Instance instance;
    Deck deck{instance};
};

} // namespace

TEST_CASE("the input is muted until it is asked for, and again after any change") {
    Bench bench;
    bench.deck.choose(Deck::Source::input);
    bench.deck.finish();
    CHECK(peak(bench.play(1'000)[0]) == 0);
    bench.deck.muted = false;
    bench.play(1'000);
    CHECK(errorDb(bench.play(1'000).view(), noiseBuffer(2, 1'000, 7).view()) <= accuracyDb);

    if (GENERATE(true, false))
        bench.deck.choose(Deck::Source::clap);
    else
        bench.deck.setDevice(BusFormat{.blockFrames = 64});
    bench.deck.finish();
    bench.play(1'000);
    CHECK(peak(bench.play(1'000)[0]) < 1e-6);
}

TEST_CASE("a clap sounds once, in every channel") {
    Bench bench;
    bench.deck.clap();
    CHECK(peak(bench.play(8'000)[1]) == Approx(0.5));
    CHECK(peak(bench.play(8'000)[1]) < 1e-6);
}

TEST_CASE("a file loops without a seam, seeks, and stops at its end") {
    Bench bench;
    const Buffer dry = noiseBuffer(2, 1'000, 1);
    bench.open(dry);
    bench.deck.playing = true;
    const Buffer twice = bench.play(2'000);
    CHECK(errorDb(twice.view().slice(0, 1'000), dry.view()) <= accuracyDb);
    CHECK(errorDb(twice.view().slice(1'000, 1'000), dry.view()) <= accuracyDb);

    bench.deck.playing = false;
    bench.play(512);
    bench.deck.seek(0.5);
    bench.deck.looping = false;
    bench.deck.playing = true;
    const Buffer rest = bench.play(800);
    CHECK(errorDb(rest.view().slice(256, 244), dry.view().slice(756, 244)) <= accuracyDb);
    CHECK(peak(rest[0].subspan(500)) < 1e-6);
    CHECK(!bench.deck.playing);
}

TEST_CASE("a mono file at another rate keeps its pitch and level, and a bad one leaves it loaded") {
    Bench bench;
    const auto tone = [](std::size_t frames, double rateHz) {
        Buffer audio(1, frames);
        for (std::size_t frame = 0; frame < frames; ++frame)
            audio[0][frame] =
                static_cast<float>(std::sin(2'000 * std::numbers::pi * static_cast<double>(frame) / rateHz));
        return audio;
    };
    bench.open(tone(44'100, 44'100), 44'100);
    bench.deck.open(bench.scratch.write("bad.wav", "no audio"));
    bench.deck.finish();
    CHECK_THAT(bench.deck.state().error, mentions("bad.wav"));
    CHECK(bench.instance.status().format.inputs == 1);
    bench.deck.playing = true;
    CHECK(errorDb(bench.play(40'000).view().subset(1, 1).slice(20'000, 20'000),
                  tone(40'000, 48'000).view().slice(20'000, 20'000)) < -100);

    const Recording unheld = readRecording(bench.scratch / "dry.wav", 48'000, 1'000, [] { return true; });
    CHECK(unheld.frames() == 0);
    CHECK_THAT(unheld.warnings.at(0), mentions("too long"));
}

TEST_CASE("the exported response, loaded as it is, sounds like the one that was shaped") {
    const Scratch scratch;
    const std::size_t channels = GENERATE(1U, 2U, 4U);
    const auto file = scratch.write("true stereo.wav", noiseBuffer(channels, 9'000, 1));
    const auto dry = scratch.write("dry.wav", noiseBuffer(2, 2'000, 2));
    const Status status{.source = {{file}}, .stored = loadResponse({file})};
    const Settings settings =
        Settings().set(Setting::end, 60).set(Setting::reverse, 1).set(Setting::bypass, 1);
    exportResponse(status, settings, scratch / "shaped true stereo.wav", {});
    CHECK(readAudio(scratch / "shaped true stereo.wav").samples.channels() == channels);

    exportRecording(dry, status, settings, scratch / "a.wav", {});
    render(dry, loadResponse({scratch / "shaped true stereo.wav"}), scratch / "b.wav",
           {.settings = Settings().set(Setting::normalize, 2)});
    CHECK(errorDb(readAudio(scratch / "a.wav").samples.view(), readAudio(scratch / "b.wav").samples.view()) <=
          accuracyDb);

    const std::vector<std::string> before = scratch.names();
    const Progress cancel = [](auto, auto) { return false; };
    CHECK_THROWS_AS(exportResponse(status, settings, scratch / "c.wav", cancel), Cancelled);
    CHECK_THROWS_AS(exportRecording(dry, status, settings, scratch / "c.wav", cancel), Cancelled);
    CHECK_THROWS_WITH(exportResponse(status, settings, file, {}), mentions("would be lost"));
    CHECK(scratch.names() == before);
}

TEST_CASE("files on the command line find their roles") {
    const Scratch scratch;
    const std::string left = scratch.write("a L.wav", "");
    const std::string right = scratch.write("a R.wav", "");
    const std::string dry = scratch.write("dry.wav", "");
    for (const std::vector<std::string>& words : std::vector<std::vector<std::string>>{
             {right, dry}, {left, dry, right}, {dry, "--ir", left}, {"--play", dry, left, "/p.json"}}) {
        const AppArguments arguments = parseAppArguments(words);
        CHECK(arguments.response == std::vector<std::filesystem::path>{left, right});
        CHECK(arguments.recording == dry);
    }
    CHECK(parseAppArguments({"builtin:hall", "/p.JSON"}).preset == "/p.JSON");
    CHECK_THROWS_WITH(parseAppArguments({"a.wav", "b.wav", "c.wav"}), mentions("one recording"));
    CHECK_THROWS_WITH(parseAppArguments({"--ir"}), mentions("needs a file"));
    CHECK_THROWS_WITH(parseAppArguments({"--mix"}), mentions("no option --mix"));
}
