#include "Cli/Shell.h"
#include "Dsp/Levels.h"
#include "Support/Catch.h"
#include "Support/Reference.h"

#include <cmath>

using namespace longtail;
using namespace longtail::test;

namespace {

/// Holds in.wav, in stereo, and ir.wav, a short stereo response.
struct Studio : Shell {
    Studio() {
        write("in.wav", input);
        write("ir.wav", taps);
    }

    /// The error of a file that should be the exact convolution.
    double errorOf(std::string_view name) const {
        const auto path = [&](std::size_t channel) {
            return Path{channel, channel, makeTaps(valuesOf(taps)[channel])};
        };
        const std::size_t frames = input.frames() + taps.frames() - 1;
        const Audio output = audio(name);
        REQUIRE(output.samples.frames() == frames);
        return errorDb(output.samples.view(),
                       convolveExactly({2, 2, 48'000, {path(0), path(1)}}, input.view(), frames));
    }

    Buffer input = noiseBuffer(2, 40'000, 1, 0.4F);
    Buffer taps = noiseBuffer(2, 300, 2, 0.06F);
};

} // namespace

TEST_CASE_METHOD(Studio, "render writes the convolution and ends with one summary") {
    const Result result = succeed("longtail render in.wav --ir ir.wav -o out.wav");
    CHECK(errorOf("out.wav") <= accuracyDb);
    CHECK(result.out.empty());
    CHECK_THAT(result.err, mentions("layout   parallel") && mentions("gain") && mentions("dBFS") &&
                               mentions("device   CPU") && mentions("real time"));

    CHECK(succeed("longtail render --ir ir.wav in.wav -o again.wav --quiet").err.empty());
    CHECK(bytes("again.wav") == bytes("out.wav"));
    CHECK_THAT(succeed("longtail render in.wav --ir ir.wav -o out.wav --block 441 --force --json").out,
               mentions("\"frames\": 40299"));
    CHECK(errorOf("out.wav") <= accuracyDb);
}

TEST_CASE_METHOD(Studio, "the demo plays through a built-in room without a warning") {
    const Result result = succeed("longtail render '" LONGTAIL_DEMO "' --ir builtin:room -o out.flac");
    CHECK_THAT(result.err, mentions("true-stereo") && !mentions("warning"));
    CHECK(peak(audio("out.flac").samples[0]) > 0.05);
}

TEST_CASE_METHOD(Studio, "settings come from flags, which override a preset") {
    write("unit.txt", "1\n");
    succeed("longtail render in.wav --ir unit.txt --preset factory:concert-hall --mix 0 --gain -6.0206dB "
            "--tail cut -o dry.wav");
    CHECK(energy(audio("dry.wav").samples[0]) == Approx(energy(input[0]) / 4).epsilon(1e-4));
    succeed("longtail render --invert in.wav --reverse off --ir unit.txt --predelay 1 -o late.wav");
    CHECK(audio("late.wav").samples[1][48] == Approx(-input[1][0]).margin(1e-6));
}

TEST_CASE_METHOD(Studio, "pipes work both ways") {
    succeed("cat in.wav | longtail render - --ir ir.wav -o - | cat >out.wav");
    CHECK(errorOf("out.wav") <= accuracyDb);
    write("in.aiff", input);
    succeed("longtail render <(cat in.aiff) --ir <(cat ir.wav) --format s24 -o - >spooled.wav");
    CHECK(errorOf("spooled.wav") <= accuracyDb);

    write("loud.txt", "10\n");
    CHECK_THAT(succeed("cat in.wav | longtail render - --ir loud.txt --format s16 -o - | cat >loud.wav").err,
               mentions("-12.20 dB so that it does not clip"));
    CHECK(peak(audio("loud.wav").samples[0]) == Approx(4 * dbToAmplitude(-12.2)).margin(0.001));
}

TEST_CASE_METHOD(Studio, "a pipe is read past a size that has wrapped, but not into a chunk or a tag") {
    const std::string render = " | longtail render - --ir ir.wav --force --tail cut -o out.wav";
    const auto framesWith = [&](const std::string& more) {
        succeed("{ cat in.wav; " + more + "; }" + render + " || (($? == 141))");
        return audio("out.wav").samples.frames();
    };
    CHECK(framesWith("head -c 2000000 /dev/zero") == 290'000);
    CHECK(framesWith(R"(printf 'ID3\4'; head -c 2000000 /dev/zero)") == 40'000);
    CHECK(framesWith(R"(printf 'id3 \x80\x84\x1e\0'; head -c 2000000 /dev/zero)") == 40'000);
    CHECK_THAT(succeed("{ cat in.wav; head -c 5000 /dev/zero; }" + render).err,
               mentions("goes on for 5000 bytes"));
}

TEST_CASE_METHOD(Studio, "a title may be in any script") {
    write("a.txt", "東京のイコライザーの係数、左チャンネル\n0.5\n");
    CHECK_THAT(succeed("longtail info a.txt").err,
               mentions("took \"東京のイコライザーの係数、…\" for a title"));
    for (const std::string first : {"−0.5", "\u00a0-0.5", "∞"}) {
        write("a.txt", first + "\n1\n");
        CHECK_THAT(run("longtail info a.txt").err, mentions("is not a number"));
    }
}

TEST_CASE_METHOD(Studio, "bad input ends in one message and a status, and leaves every file as it was") {
    write("empty.wav", "");
    write("none.wav", Buffer(2, 0));
    write("words.wav", "This is not audio.");
    write("nan.wav", bufferOf({{1, NAN}}));
    write("zero.wav", Buffer(1, 100));
    write("three.wav", noiseBuffer(3, 10, 3));
    write("unit.txt", "1");
    write("mono.wav", bufferOf({{1}}));
    write("old.wav", "precious");
    const std::vector<std::string> before = names();
    const std::string inputBytes = bytes("in.wav");

    const std::string plain = "longtail render in.wav --ir ir.wav ";
    const std::string forced = "longtail render --force -o old.wav ";
    for (const auto& [line, status, message] : std::vector<std::tuple<std::string, int, std::string>>{
             {forced + "gone.wav --ir ir.wav", 1, "gone.wav: No such file"},
             {forced + "empty.wav --ir ir.wav", 1, "empty.wav is empty"},
             {forced + "none.wav --ir ir.wav", 1, "none.wav is empty"},
             {forced + "words.wav --ir ir.wav", 1, "words.wav is not an audio file"},
             {"ulimit -f 4096; " + forced + "/dev/zero --ir ir.wav", 1, "/dev/zero is not audio"},
             {forced + "in.wav --ir .", 1, "Is a directory"},
             {forced + "in.wav --ir nan.wav", 1, "NaN"},
             {forced + "in.wav --ir zero.wav", 1, "zero.wav is silent"},
             {forced + "in.wav --ir three.wav", 1, "three.wav has 3 channels and the input has 2"},
             {forced + "in.wav --ir builtin:cave", 1, "room, hall, plate and cathedral"},
             {plain + "-o old.wav", 1, "--force"},
             {plain + "-o ./in.wav --force", 1, "also an input"},
             {plain + "-o ir.wav --force", 1, "also an input"},
             {"longtail render - --ir ir.wav -o in.wav --force <in.wav", 1, "also an input"},
             {forced + "in.wav --ir unit.txt --ir mono.wav", 1, "only one has a sample rate"},
             {plain + "-o nowhere/out.wav", 1, "nowhere/out.wav: No such file"},
             {plain + "-o - >/dev/full", 1, "No space left"},
             {plain + "-o out.wav in.wav", 2, "several inputs"},
             {plain + "-o out.mp3", 2, ".flac"},
             {plain + "-o out.flac --format f32", 2, "FLAC holds s16 or s24"},
             {plain + "-o out.wav --layout sideways", 2, "true-stereo"},
             {plain + "-o out.wav --mix 101", 2, "100"},
             {plain + "-o out.wav --block 0", 2, "--block"},
             {plain + "-o out.wav --colour", 2, "--colour"},
             {plain, 2, "-o FILE"},
             {plain + "ir.wav -o out/", 2, "--ir takes one file"},
             {forced + "in.wav --ir hall", 1, "builtin:hall"},
             {"longtail rendr", 2, "no command named rendr"},
             {"longtail render in.wav -o out.wav", 2, "--ir"},
         }) {
        INFO(line);
        const Result result = run(line);
        CHECK(result.status == status);
        CHECK_THAT(result.err, mentions(message));
        CHECK(std::ranges::count(result.err, '\n') == 1);
        CHECK(names() == before);
    }
    CHECK(bytes("old.wav") == "precious");
    CHECK(bytes("in.wav") == inputBytes);
}

TEST_CASE_METHOD(Studio, "a batch keeps paths and containers, goes on past a bad file, and resumes") {
    write("clips/a.wav", input);
    write("clips/deep/b.flac", input);
    write("clips/bad.wav", "This is not audio.");
    write("clips/notes.txt", "Nor is this.");
    write("clips/._a.wav", "Nor this.");
    const Result first = run("longtail render clips --ir ir.wav -o clips/out/");
    CHECK(first.status == 1);
    CHECK_THAT(first.err, mentions("2 rendered, 0 skipped, 1 failed") && mentions("failed   clips/bad.wav"));
    CHECK(errorOf("clips/out/a.wav") <= accuracyDb);
    CHECK(errorOf("clips/out/deep/b.flac") <= accuracyDb);

    write("clips/bad.wav", input);
    CHECK_THAT(succeed("longtail render clips --ir ir.wav -o clips/out --skip-existing --json").out,
               mentions("\"done\": 1") && mentions("\"skipped\": 2"));

    succeed("longtail render clips/deep --ir ir.wav -o amped");
    CHECK(errorOf("amped/b.flac") <= accuracyDb);

    write("clips/a.aiff", input);
    CHECK_THAT(run("longtail render clips/a.wav clips/a.aiff --ir ir.wav -o new/ --ext caf").err,
               mentions("would both be written to new/a.caf"));
    CHECK_FALSE(std::filesystem::exists(*this / "new"));
}

TEST_CASE_METHOD(Studio, "a list of jobs gives each input its own response") {
    write("half.txt", "0.5");
    write("jobs.tsv", "\xef\xbb\xbfInput\tResponse\tOutput\r\nin.wav\tir.wav\tout/"
                      "ä.wav\r\n\r\n\"in.wav\"\thalf.txt\tb.w64\t");
    succeed("longtail render --jobs jobs.tsv");
    CHECK(errorOf("out/ä.wav") <= accuracyDb);
    CHECK(audio("b.w64").samples[0][7] == Approx(input[0][7] / 2).margin(1e-6));
    write("one.json", R"({"response": "other.wav", "channel": 2})");
    succeed("longtail render --jobs <(printf 'in.wav\\tir.wav\\tc.wav') --preset one.json");
    CHECK(errorOf("c.wav") <= accuracyDb);

    write("a.conf", "/convolver/new 2 2 64 300\n/impulse/read 1 1 1 0 0 0 1 ir.wav\n");
    write("jobs.tsv", "in.wav\ta.conf\td.wav\nin.wav\thalf.txt\tir.wav\n");
    CHECK_THAT(run("longtail render --jobs jobs.tsv --force").err,
               mentions("ir.wav is both an input and an output"));

    write("jobs.tsv", "in.wav ir.wav out.wav\n");
    CHECK_THAT(run("longtail render --jobs jobs.tsv").err, mentions("jobs.tsv, line 1: it has 1 column"));
}

TEST_CASE_METHOD(Studio, "partners are mentioned but not used") {
    write("hall L.wav", taps);
    write("hall R.wav", taps);
    CHECK_THAT(succeed("longtail render in.wav --ir 'hall L.wav' -o out.wav").err, mentions("hall R.wav"));
    CHECK(errorOf("out.wav") <= accuracyDb);
}

TEST_CASE_METHOD(Studio, "info describes a response as text, JSON and a plot") {
    write("<a&ß>\xff\x01.wav", bufferOf({{0, 0.5}}));
    CHECK_THAT(succeed("longtail info '<'* --plot a.svg").out,
               mentions("WAV, 32-bit float") && mentions("peak     -6.02 dBFS") && mentions("plan"));
    CHECK_THAT(bytes("a.svg"), mentions(">&#60;a&#38;ß&#62;\uFFFD?.wav<") && mentions("Frequency response") &&
                                   !mentions("nan"));
    CHECK_THAT(succeed("longtail info builtin:room --json").out,
               mentions("\"layout\": \"true-stereo\"") && mentions("\"rt60Seconds\": 0.5"));
    const Result several = run("longtail info gone.wav '<'* --json");
    CHECK(several.status == 1);
    CHECK_THAT(several.out, Catch::Matchers::StartsWith("[{") && mentions("\"gainDb\": -6.02"));
}

TEST_CASE_METHOD(Studio, "without OpenCL, devices says why, and a named device is an error") {
    const std::string without = "export OCL_ICD_VENDORS=$PWD; longtail ";
    CHECK_THAT(succeed(without + "devices").out,
               mentions("auto uses it for everything") && mentions("OpenCL"));
    CHECK_THAT(succeed(without + "devices --json").out, mentions("\"devices\": []"));
    CHECK(run(without + "render in.wav --ir ir.wav --device gpu -o out.wav").status == 1);
    CHECK_FALSE(std::filesystem::exists(*this / "out.wav"));
}

TEST_CASE_METHOD(Shell, "every command has help with examples") {
    for (const std::string command : {"", "render", "info", "devices"})
        CHECK_THAT(succeed("longtail " + command + " --help").out,
                   mentions("Examples:\n  longtail " + command));
    CHECK(run("longtail").status == 2);
}
