#include "Files/AudioReader.h"

#include "Dsp/Levels.h"
#include "Files/OutputFile.h"
#include "Files/Scratch.h"
#include "Files/Utf8.h"
#include "Files/WaveWriter.h"
#include "Support/Catch.h"
#include "Support/Reference.h"

#include <hwy/targets.h>

#include <cstring>
#include <numeric>

using namespace longtail;
using namespace longtail::test;
using namespace std::string_literals;

namespace {

using Values = std::vector<std::vector<float>>;

std::string little(std::uint64_t value, std::size_t bytes) {
    return std::string(reinterpret_cast<const char*>(&value), bytes);
}

std::string format(unsigned kind, unsigned channels, unsigned bits, unsigned width,
                   unsigned rateHz = 48'000) {
    return little(kind, 2) + little(channels, 2) + little(rateHz, 4) + little(rateHz * channels * width, 4) +
           little(channels * width, 2) + little(bits, 2);
}

std::string extension(unsigned kind, unsigned validBits) {
    return little(22, 2) + little(validBits, 2) + little(0, 4) + little(kind, 4) +
           "\0\0\x10\0\x80\0\0\xaa\0\x38\x9b\x71"s;
}

std::string wave(const std::string& formatBytes, std::uint64_t declared, const std::string& rest,
                 const std::string& before = "") {
    return "RIFF\0\0\0\0WAVE"s + before + "fmt " + little(formatBytes.size(), 4) + formatBytes + "data" +
           little(declared, 4) + rest;
}

Audio decode(const std::string& bytes) {
    return readAudio(Scratch().write("in.wav", bytes));
}

/// With samples past full scale, which an integer must hold at its limit.
void checkRoundTrip(std::size_t channels, Encoding encoding) {
    CAPTURE(channels, encoding);
    const Buffer audio = noiseBuffer(channels, 4'999 / channels, 1, 2.2F);
    const std::size_t width = bytesOf(encoding);
    std::vector<char> bytes(channels * audio.frames() * width + pcmSlackBytes);
    encodePcm(audio.view(), {.encoding = encoding, .gain = 0.5}, 0, bytes.data());
    Buffer back(channels, audio.frames());
    decodePcm(bytes.data(), encoding, back.view());

    const bool floating = encoding == Encoding::f32;
    const double highest = 1 - std::max(std::exp2(1 - 8.0 * static_cast<double>(width)), 0x1p-24);
    double worst = 0;
    bool decodedExactly = true;
    for (std::size_t index = 0; index < channels * audio.frames(); ++index) {
        std::int32_t word = 0;
        std::memcpy(reinterpret_cast<char*>(&word) + 4 - width, &bytes[index * width], width);
        const double stored = floating ? std::bit_cast<float>(word) : word * 0x1p-31;
        const double scaled = 0.5 * audio[index % channels][index / channels];
        worst = std::max(worst, std::abs(stored - (floating ? scaled : std::clamp(scaled, -1.0, highest))));
        decodedExactly &= back[index % channels][index / channels] == stored;
    }
    CHECK(worst <= (width == 2 ? 1.5 * 0x1p-15 : width == 3 ? 0x1p-24 : 0x1p-32));
    CHECK(decodedExactly);
}

const std::string monoFormat = format(1, 1, 16, 2);
const std::string twoSamples = "\0\x40\0\xe0"s;
const Values twoValues{{0.5, -0.25}};

} // namespace

TEST_CASE("every SIMD target packs and unpacks samples exactly") {
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        INFO(hwy::TargetName(target));
        hwy::SetSupportedTargetsForTest(target);
        for (const std::size_t channels : {1U, 2U, 3U, 256U})
            for (const Encoding encoding : {Encoding::s16, Encoding::s24, Encoding::s32, Encoding::f32})
                checkRoundTrip(channels, encoding);
    }
    hwy::SetSupportedTargetsForTest(0);
}

TEST_CASE("dither carries a level below one step, with the noise of a triangle") {
    const Scratch folder;
    const Audio read = readAudio(folder.write("out.wav", bufferOf({std::vector(100'000, 0.3F / 32'768)}),
                                              {.sampleRateHz = 48'000}, SampleFormat::s16));
    const double mean = std::accumulate(read.samples[0].begin(), read.samples[0].end(), 0.0) * 32'768 / 1e5;
    CHECK(mean == Approx(0.3).margin(0.01));
    CHECK(energy(read.samples[0]) * 0x1p30 / 1e5 - mean * mean == Approx(0.25).margin(0.01));
}

TEST_CASE("every container keeps samples, rate, tags and speakers") {
    const std::string container = GENERATE("wav", "aiff", "caf", "w64", "flac");
    const std::optional<SampleFormat> samples = GENERATE(std::optional<SampleFormat>(), SampleFormat::s24);
    const std::size_t frames = GENERATE(1U, 5'001U);
    CAPTURE(container, frames);
    const Scratch folder;
    const Buffer audio = noiseBuffer(3, frames, 2, 0.9F);
    const AudioInfo info{.sampleRateHz = 44'100, .metadata = {.tags = {{"INAM", "Title"}}, .channelMask = 7}};
    const Audio read = readAudio(folder.write("straße 東京." + container, audio, info, samples));
    REQUIRE(read.samples.frames() == frames);
    CHECK(errorDb(read.samples.view(), audio.view()) < -130);
    CHECK(read.info.sampleRateHz == 44'100);
    CHECK(read.warnings.empty());
    if (container != "w64") {
        CHECK(read.info.metadata.tags.at("INAM") == "Title");
        CHECK(read.info.metadata.channelMask == 7);
    }
}

TEST_CASE("a tag that is long or not UTF-8 leaves a file that can be read") {
    const std::string container = GENERATE("aiff", "caf", "flac");
    CAPTURE(container);
    const Scratch folder;
    const AudioInfo info{
        .sampleRateHz = 44'100,
        .metadata = {.tags = {{"INAM", "Title"}, {"IART", "Bj\xf6rk"}, {"ICMT", std::string(9'000, 'x')}}}};
    const Audio read = readAudio(folder.write("tagged." + container, noiseBuffer(1, 10, 2), info));
    CHECK(read.samples.frames() == 10);
    CHECK(read.info.metadata.tags.at("IART") == "Bj\uFFFDrk");
    CHECK(read.info.metadata.tags.at("ICMT").size() == (container == "aiff" ? 8'000 : 9'000));
}

TEST_CASE("text is mended into UTF-8, and cut between characters") {
    CHECK(validUtf8("aß東𝄞") == "aß東𝄞");
    CHECK(validUtf8("aß東𝄞", 5) == "aß");
    CHECK(validUtf8("\xc0\xaf \xef\xbf\xbf \"\\ \xe6\xa1") == "\uFFFD\uFFFD \uFFFD \"\\ \uFFFD");
}

TEST_CASE("FLAC names the rates that it cannot hold") {
    const Scratch folder;
    for (const double rateHz : {96'001, 705'600})
        CHECK_THROWS_WITH(folder.write("a.flac", Buffer(1, 9), {.sampleRateHz = rateHz}),
                          mentions("use WAV"));
    for (const double rateHz : {65'535, 655'350})
        CHECK(readAudio(folder.write("a.flac", Buffer(1, 9), {.sampleRateHz = rateHz})).info.sampleRateHz ==
              rateHz);
}

TEST_CASE("WAV is read as real programs write it") {
    const std::string list = "LIST\4\0\0\0INFO"s;
    CHECK(valuesOf(decode(wave(monoFormat, 4, twoSamples + list)).samples) == twoValues);
    CHECK(valuesOf(decode(wave(monoFormat, 4, twoSamples, "odd \1\0\0\0x\0fact\4\0\0\0\2\0\0\0"s)).samples) ==
          twoValues);
    CHECK(valuesOf(decode(wave(monoFormat, 4, twoSamples, "odd \1\0\0\0x"s)).samples) == twoValues);
    CHECK(decode(wave(monoFormat, 0, list)).samples.frames() == 0);
    for (const std::uint64_t unknown : {0U, 0xffff'ffffU, 0x7fff'f000U}) {
        const Audio audio = decode(wave(monoFormat, unknown, twoSamples));
        CHECK(valuesOf(audio.samples) == twoValues);
        CHECK(audio.warnings.empty());
    }

    const std::string low = "\0\0\x40\0\1\0\xe0\0"s;
    const std::string high = "\0\0\0\x40\0\1\0\xe0"s;
    for (const std::string& header : {format(1, 1, 24, 4), format(0xfffe, 1, 32, 4) + extension(1, 24)})
        for (const std::string& samples : {low, high})
            CHECK(valuesOf(decode(wave(header, 8, samples)).samples) == Values{{0.5, -0.25F + 0x1p-23F}});

    const std::string guid(12, 'g');
    CHECK(valuesOf(decode("riff\x2e\x91\xcf\x11"s + std::string(32, 'g') + "fmt " + guid + little(64, 8) +
                          format(0xfffe, 1, 32, 4) + extension(3, 32) + "data" + guid + little(32, 8) +
                          "\0\0\0\x3f\0\0\x80\xbe"s)
                       .samples) == twoValues);
}

TEST_CASE("audio that is cut short is used, with a warning that says how much is missing") {
    const std::string name = "cut."s + GENERATE("wav", "aiff", "w64", "flac");
    const Scratch folder;
    folder.write(name, noiseBuffer(2, 48'000, 3, 0.5), {.sampleRateHz = 48'000}, SampleFormat::s24);
    const std::string whole = folder.bytes(name);
    const Audio audio = readAudio(folder.write(name, whole.substr(0, whole.size() / 2)));
    CAPTURE(name, audio.samples.frames());
    CHECK(audio.samples.frames() > 20'000);
    REQUIRE(audio.warnings.size() == 1);
    CHECK_THAT(audio.warnings[0], mentions("cut short") && mentions("(0.5"));
}

TEST_CASE("what cannot be read right is refused with the cause") {
    CHECK_THROWS_WITH(decode(""), mentions("in.wav is empty"));
    CHECK_THROWS_WITH(decode("These are words, not samples."), mentions("not an audio file"));
    CHECK_THROWS_WITH(decode(wave(format(1, 9'999, 16, 2), 4, twoSamples)), mentions("9999 channels"));
    CHECK_THROWS_WITH(decode(wave(format(1, 1, 16, 2, 7), 4, twoSamples)), mentions("7 Hz"));
    CHECK_THROWS_WITH(decode(wave(format(3, 1, 16, 2), 4, twoSamples)),
                      mentions("16-bit samples in 2 bytes"));
    CHECK_THROWS_WITH(decode("RIFF\0\0\0\0WAVEfmt \xf0\xff\xff\xff"s), mentions("header claims"));
    CHECK_THROWS_WITH(decode(wave(monoFormat, 4, "").substr(0, 36)), mentions("no audio data chunk"));

    const Scratch folder;
    CHECK_THROWS_WITH(readAudio(folder / "absent.wav"), mentions("absent.wav: No such file"));
    CHECK_THROWS_WITH(readAudio(folder.path()), mentions("Is a directory"));
    folder.write("in.flac", noiseBuffer(1, 48'000, 4, 0.5));
    const std::string damaged = folder.bytes("in.flac").replace(60'000, 100, 100, 'x');
    CHECK_THROWS_WITH(readAudio(folder.write("in.flac", damaged)), mentions("damaged"));
}

TEST_CASE("WAV past 4 GB becomes RF64, in a header of the same size") {
    const AudioInfo info{.channels = 2, .sampleRateHz = 48'000};
    const std::uint64_t frames = 600'000'000;
    const std::string header = waveHeader(info, Encoding::f32, frames);
    CHECK(header.starts_with("RF64"));
    CHECK(waveHeader(info, Encoding::f32, 500'000'000).starts_with("RIFF"));
    CHECK(header.size() == waveHeader(info, Encoding::f32, std::nullopt).size());
    CHECK(openAudio(File::open(Scratch().write("long.wav", header)))->declaredFrames() == frames);
}

TEST_CASE("an output appears whole or not at all, and replaces nothing unasked") {
    const Scratch folder;
    OutputFile(folder / "dropped.wav", Existing::refuse).file().write("half"s);
    CHECK(folder.names().empty());

    OutputFile late(folder / "out.wav", Existing::refuse);
    folder.write("out.wav", "first");
    CHECK_THROWS_WITH(late.commit(), mentions("already exists"));
    CHECK_THROWS_WITH(OutputFile(folder / "out.wav", Existing::refuse), mentions("--force"));
    CHECK(folder.bytes("out.wav") == "first");
}
