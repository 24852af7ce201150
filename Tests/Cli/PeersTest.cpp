// Beside the programs that Longtail works with or replaces.
#include "Cli/Shell.h"
#include "Dsp/Levels.h"
#include "Support/Catch.h"
#include "Support/Reference.h"

using namespace longtail;
using namespace longtail::test;

namespace {

bool has(const Shell& shell, const std::string& program) {
    if (shell.run("command -v " + program).status == 0)
        return true;
    skip(program + " is not installed");
    return false;
}

} // namespace

TEST_CASE_METHOD(Shell, "audio passes through pipes from and to ffmpeg and sox") {
    const auto [program, from, to] = GENERATE(table<std::string, std::string, std::string>(
        {{"ffmpeg", "ffmpeg -v error -i in.wav -c:a pcm_s24le -f wav -",
          "ffmpeg -v error -i - -c:a pcm_f32le out.wav"},
         {"sox", "sox in.wav -t wav - trim 0", "sox - out.wav"},
         {"sox", "sox in.wav -t aiff -", "sox - out.wav"}}));
    if (!has(*this, program))
        return;
    const Buffer input = noiseBuffer(2, 100'001, 1, 0.5);
    write("in.wav", input);
    write("unit.txt", "1");
    CHECK_THAT(succeed(from + " | longtail render - --ir unit.txt -o - | " + to).err,
               !mentions("longtail: warning"));
    const Audio output = audio("out.wav");
    REQUIRE(output.samples.frames() == input.frames());
    CHECK(errorDb(output.samples.view(), input.view()) <= accuracyDb);
}

TEST_CASE_METHOD(Shell, "surround in Ogg comes out on its own speakers") {
    if (!has(*this, "ffmpeg"))
        return;
    const std::string codec = GENERATE("libvorbis", "libopus -mapping_family 1");
    const auto [layout, channels] = GENERATE(
        table<std::string, std::size_t>({{"3.0", 3}, {"5.0", 5}, {"5.1", 6}, {"6.1", 7}, {"7.1", 8}}));
    CAPTURE(codec, layout);
    Buffer input(channels, 20'000);
    for (std::size_t channel = 0; channel < channels; ++channel)
        copy(noiseBuffer(1, 2'000, channel, 0.3F).view(),
             input.view().subset(channel, 1).slice(2'000 * channel, 2'000));
    write("in.wav", input);
    write("unit.txt", "1");
    succeed("ffmpeg -v error -i in.wav -af channelmap=channel_layout=" + layout + " -c:a " + codec +
            " in.ogg");
    succeed("longtail render in.ogg --ir unit.txt -o out.wav");
    const Audio output = audio("out.wav");
    for (std::size_t channel = 0; channel < channels; ++channel)
        CHECK(energy(output.samples[channel].subspan(2'000 * channel, 2'000)) >
              0.6 * energy(output.samples[channel]));
}

TEST_CASE_METHOD(Shell, "what would be read only in part, or with its header as sound, is refused") {
    if (!has(*this, "ffmpeg") || !has(*this, "sox"))
        return;
    Buffer input(2, 240'000);
    copy(noiseBuffer(2, 24'000, 1, 0.3F).view(), input.view().slice(0, 24'000));
    write("in.wav", input);
    write("unit.txt", "1");
    succeed(
        "for to in a.mp3 a.ogg b.ogg; do ffmpeg -v error -i in.wav -q:a 2 $to; done; cat a.ogg b.ogg "
        ">chain.ogg;"
        "ffmpeg -v error -i in.wav -q:a 2 -f mp3 - | cat >guessed.mp3; sox in.wav -t w64 - | cat >twice.w64");
    succeed("for type in mp3 ogg; do { cat a.$type; head -c 9000 /dev/zero; } >padded.$type; done; cat a.mp3 "
            "a.mp3 >joined.mp3");
    const std::string render = "longtail render --ir unit.txt --force -o out.wav ";
    for (const char* whole : {"a.mp3", "a.ogg", "padded.mp3", "padded.ogg"}) {
        succeed(render + whole);
        CHECK(audio("out.wav").samples.frames() == input.frames());
    }
    succeed("{ ffmpeg -v error -i in.wav -f mp3 -; head -c 9000 /dev/zero; } >bare.mp3; " + render +
            "bare.mp3");
    CHECK(audio("out.wav").samples.frames() > input.frames() + 1'000); // With the encoder's delay.
    for (const char* file : {"guessed.mp3", "joined.mp3", "chain.ogg"})
        CHECK_THAT(run(render + file).err, mentions("goes on after") && mentions("convert it first"));
    CHECK_THAT(run(render + "twice.w64").err, mentions("sox -t wav"));
}

TEST_CASE_METHOD(Shell, "a routing file that uses every command sounds as it does in fconvolver") {
    if (!has(*this, "fconvolver"))
        return;
    Buffer input = noiseBuffer(3, 20'000, 1, 0.3F);
    clear(input.view().slice(15'000, 5'000));
    write("in.wav", input);
    write("ir/a b.wav", noiseBuffer(2, 3'000, 2, 0.02F));
    write("a.conf", "/jack/client test\n/jack/server test\n/convolver/new 3 2 256 2500 1.0\n"
                    "/input/name 1 in\n/output/name 1 out\n/cd ir\n"
                    "/impulse/read 1 1 0.5 10 100 1000 2 \"a b.wav\"\n"
                    "/impulse/read 2 1 -1 700 0 0 1 a\\ b.wav\n"
                    "/impulse/copy 3 2 2 1\n/impulse/dirac 2 1 0.4 33\n"
                    "/impulse/hilbert 1 2 0.5 600 1024\n/impulse/dirac 1 2 0.25 600\n"
                    "/impulse/hilbert 2 2 0.3 1400 501\n");
    succeed("fconvolver a.conf in.wav theirs.wav && longtail render in.wav --ir a.conf -o ours.wav");
    CHECK(errorDb(audio("ours.wav").samples.view().slice(0, 20'000),
                  audio("theirs.wav").samples.view().slice(0, 20'000)) < -100);
}
