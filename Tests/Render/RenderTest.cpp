#include "Render/Render.h"

#include "Core/Parallel.h"
#include "Dsp/Levels.h"
#include "Files/OutputFile.h"
#include "Files/ResponseLoader.h"
#include "Files/Scratch.h"
#include "Files/Stripes.h"
#include "Render/Batch.h"
#include "Support/Catch.h"
#include "Support/Reference.h"

#include <cmath>
#include <random>

using namespace longtail;
using namespace longtail::test;

namespace {

StoredResponse calibrated(const std::vector<std::vector<float>>& channels) {
    StoredResponse stored{.name = "ir", .calibrated = true};
    for (const std::vector<float>& taps : channels)
        stored.channels.push_back(makeTaps(taps));
    return stored;
}

/// Long enough for threads: WAV is split among them, and with other formats the steps overlap.
constexpr std::size_t longFrames = 1'100'000;

} // namespace

TEST_CASE_METHOD(Scratch, "a render is the whole convolution, for seeded shapes") {
    const auto seed = static_cast<std::uint32_t>(GENERATE(range(0, 12)));
    std::mt19937 random(seed);
    const Response response = denseResponse(1 + random() % 3, 1 + random() % 3, 1 + random() % 2'000, seed);
    const Buffer input = noiseBuffer(response.inputs(), 1 + random() % (seed % 2 == 0 ? 100 : 40'000), seed);
    StoredResponse stored = calibrated({});
    for (const Path& path : response.paths())
        stored.channels.push_back(path.taps);
    const RenderOptions options{.layout = Layout::matrix,
                                .blockFrames = seed % 3 == 0 ? 1 + random() % 500 : 0};
    CAPTURE(seed);

    const RenderReport report = render(write("in.wav", input), stored, *this / "out.wav", options);
    const Audio output = readAudio(*this / "out.wav");
    REQUIRE(output.samples.frames() == input.frames() + response.frames() - 1);
    CHECK(report.frames == output.samples.frames());
    CHECK(errorDb(output.samples.view(), convolveExactly(response, input.view(), report.frames)) <=
          accuracyDb);
}

TEST_CASE_METHOD(Scratch, "a long render keeps its order, reports progress, and can be cancelled") {
    const Buffer input = noiseBuffer(2, longFrames, 1, 0.5);
    const std::string name = GENERATE("in.wav", "in.w64", "in.caf");
    const auto file = write(name, input);
    std::uint64_t heard = 0;
    render(file, calibrated({{0, 1}}), *this / "out.wav", {.threads = 2},
           [&](std::uint64_t done, auto total) {
               heard = done >= heard && total == longFrames + 1 ? done : 0;
               return true;
           });
    CHECK(heard == longFrames + 1);
    CHECK(errorDb(readAudio(*this / "out.wav").samples.view().slice(1, longFrames), input.view()) <=
          accuracyDb);

    CHECK_THROWS_AS(render(file, calibrated({{1}}), *this / "half.wav", {.threads = 2},
                           [](std::uint64_t done, auto) { return done < longFrames / 2; }),
                    Cancelled);
    CHECK(names() == std::vector<std::string>{name, "out.wav"});
}

TEST_CASE_METHOD(Scratch, "reading and writing in stripes changes no byte, and loses no warning") {
    const Buffer audio = noiseBuffer(7, 200'003, 1, 0.5);
    const auto file = write("in.wav", audio);
    std::filesystem::resize_file(file,
                                 std::filesystem::file_size(file) - 3 * audio.channels() * sizeof(float));
    const auto copyOn = [&](std::size_t threads) {
        const std::string name = std::to_string(threads) + ".wav";
        const auto reader = openAudio(File::open(file));
        OutputFile output(*this / name, Existing::replace);
        const auto writer = createAudio(output.file(), {.samples = SampleFormat::s16}, reader->info());
        StripedReader from(*reader, file, threads);
        StripedWriter to(*writer, threads);
        Buffer block(audio.channels(), 120'001);
        REQUIRE(threadsToCopy(block.channels() * block.frames(), 4) == 3);
        while (const std::size_t frames = from.read(block.view()))
            to.write(block.view().slice(0, frames));
        to.finish();
        output.commit();
        CHECK(reader->warnings().size() == 1);
        return bytes(name);
    };
    const bool same = copyOn(4) == copyOn(1);
    CHECK(same);
    CHECK(errorDb(readAudio(*this / "4.wav").samples.view(), audio.view().slice(0, 200'000)) < -80);

    const StoredResponse loaded = loadResponse({file}, 4);
    for (std::size_t channel = 0; channel < audio.channels(); ++channel)
        CHECK(std::ranges::equal(*loaded.channels.at(channel), audio[channel].first(200'000)));
    CHECK(loaded.warnings.size() == 1);
}

TEST_CASE_METHOD(Scratch, "a file that is split among threads has no seam") {
    Buffer input = noiseBuffer(3, longFrames + 1, 1, 0.1F);
    const Tail tail = GENERATE(Tail::keep, Tail::cut);
    input[1][tail == Tail::keep ? 5 : longFrames - 5] = 9;
    RenderOptions options{.threads = 1, .format = SampleFormat::s32, .tail = tail};
    options.settings.set(Setting::predelay, 30).set(Setting::lowCut, 200).set(Setting::mix, 70);
    const StoredResponse stored = calibrated({noise(9'000, 2, 0.02F)});
    const RenderReport one = render(write("in.wav", input), stored, *this / "one.wav", options);
    options.threads = GENERATE(3U, 7U); // The second leaves each strand more than one.
    const RenderReport many = render(*this / "in.wav", stored, *this / "many.wav", options);

    CHECK(one.outputGainDb < 0);
    CHECK(many.outputGainDb == one.outputGainDb);
    const Audio split = readAudio(*this / "many.wav");
    REQUIRE(split.samples.frames() == one.frames);
    CHECK(errorDb(split.samples.view(), readAudio(*this / "one.wav").samples.view()) <= accuracyDb);
}

TEST_CASE_METHOD(Scratch, "an integer output is lowered by one gain rather than clipped") {
    Buffer input = noiseBuffer(1, 200'000, 1, 0.1F);
    input[0][150'000] = 1;
    const std::string name = GENERATE("out.wav", "out.flac");
    const RenderReport report =
        render(write("in.wav", input), calibrated({{2}}), *this / name, {.format = SampleFormat::s24});
    CHECK(report.outputGainDb == Approx(-6.2));
    const auto gain = static_cast<float>(2 * dbToAmplitude(report.outputGainDb));
    const Exact expected =
        convolveExactly({1, 1, 48'000, {{0, 0, makeTaps({gain})}}}, input.view(), input.frames());
    const Audio output = readAudio(*this / name);
    REQUIRE(output.samples.frames() == input.frames());
    CHECK(errorDb(output.samples.view(), expected) < -115);

    CHECK(render(*this / "in.wav", calibrated({{1}}), *this / "full.flac").outputGainDb == 0);
}

TEST_CASE_METHOD(Scratch, "a float output keeps its overs, with a warning, unless a peak is set") {
    const auto input = write("in.wav", bufferOf({{0.25, NAN, -1}}));
    const RenderReport report = render(input, calibrated({{2}}), *this / "over.wav");
    CHECK(readAudio(*this / "over.wav").samples[0][2] == Approx(-2));
    CHECK_THAT(report.warnings.at(0), mentions("NaN"));
    CHECK_THAT(report.warnings.at(1), mentions("+6.0 dBFS") && mentions("-6.2 dB"));

    CHECK(render(input, calibrated({{2}}), *this / "set.wav", {.peakDb = -20}).peakDb == Approx(-20));
    CHECK(peak(readAudio(*this / "set.wav").samples[0]) == Approx(0.1));
}

TEST_CASE_METHOD(Scratch, "tags and the time stamp are kept, and speakers while they apply") {
    std::string broadcast(602, '\0');
    broadcast[338] = 42;
    const Metadata metadata{.tags = {{"IART", "Artist"}, {"ISFT", "Recorder"}},
                            .waveChunks = {{"bext", broadcast}},
                            .channelMask = 8};
    const auto input = write("in.wav", bufferOf({{0.5}}), {.sampleRateHz = 48'000, .metadata = metadata});
    render(input, calibrated({{1}}), *this / "mono.wav");
    const Metadata mono = readAudio(*this / "mono.wav").info.metadata;
    CHECK(mono.tags == std::map<std::string, std::string>{{"IART", "Artist"}});
    CHECK(mono.waveChunks.at(0).bytes == broadcast);
    CHECK(mono.channelMask == 8);

    render(input, calibrated({{1}, {1}}), *this / "stereo.wav");
    CHECK(readAudio(*this / "stereo.wav").info.metadata.channelMask == 0);
}

TEST_CASE_METHOD(Scratch, "a file's bytes do not depend on its place in a batch") {
    std::vector<Job> jobs;
    for (std::size_t index = 0; index < 12; ++index) {
        const std::string name = std::to_string(index) + ".wav";
        jobs.push_back(
            {write(name, noiseBuffer(1 + index % 2, 9'001, index % 4, 0.1F)), *this / "out" / name});
    }
    jobs.push_back({*this / "0.wav", *this / "out/lost.wav", {*this / "gone.wav"}});
    const RenderOptions options{.threads = 3, .blockFrames = GENERATE(0U, 100U), .format = SampleFormat::s16};
    const std::vector<Outcome> outcomes = renderBatch(jobs, options, {calibrated({noise(3'000, 9, 0.03F)})});
    for (std::size_t index = 4; index < 12; ++index)
        CHECK((bytes("out/" + std::to_string(index) + ".wav") ==
               bytes("out/" + std::to_string(index % 4) + ".wav")));
    CHECK(outcomes[1].report.outputs == 2);
    CHECK_THAT(outcomes[12].error, mentions("gone.wav"));

    jobs[3].output = *this / "out/../5.wav";
    CHECK_THROWS_WITH(renderBatch(jobs, {}, {}), mentions("5.wav is both an input and an output"));
}
