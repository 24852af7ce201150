// Other people's files, from the folder that LONGTAIL_CORPUS names.
#include "Cli/Shell.h"
#include "Core/Error.h"
#include "Dsp/Levels.h"
#include "Files/Partners.h"
#include "Files/ResponseLoader.h"
#include "Response/Layout.h"
#include "Support/Catch.h"
#include "Support/Reference.h"

#include <cstring>

using namespace longtail;
using namespace longtail::test;
namespace fs = std::filesystem;

namespace {

std::vector<fs::path> corpusFiles(const char* folder) {
    const char* corpus = std::getenv("LONGTAIL_CORPUS");
    if (corpus == nullptr ||
        Shell().run("command -v ffmpeg && command -v sox && command -v fconvolver").status != 0) {
        skip("it needs LONGTAIL_CORPUS, ffmpeg, sox and fconvolver");
        return {};
    }
    std::vector<fs::path> files;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(fs::path(corpus) / folder))
        if (entry.is_regular_file() && entry.path().extension() != ".json")
            files.push_back(fs::absolute(entry.path()));
    CHECK_FALSE(files.empty());
    return files;
}

bool named(const fs::path& file, std::string_view part) {
    return toUtf8(file.filename()).find(part) != std::string::npos;
}

/// Interleaved, by a decoder that is not ours. ffmpeg takes big-endian WAV for little-endian.
std::vector<float> expectedSamples(const fs::path& file) {
    if (named(file, "24bit-4byte")) // As the file's makers list them: other decoders misread it.
        return {-96 * 0x1p-23F, 23'052 * 0x1p-23F, 8'388'607 * 0x1p-23F, -8'360'672 * 0x1p-23F};
    const std::string name = '"' + toUtf8(file) + '"';
    const bool bigEndian = File::open(file).peek(4) == "RIFX";
    const std::string bytes =
        Shell().succeed(bigEndian ? "sox " + name + " -L -t f32 -" : "ffmpeg -i " + name + " -f f32le -").out;
    std::vector<float> samples(bytes.size() / sizeof(float));
    std::memcpy(samples.data(), bytes.data(), bytes.size());
    return samples;
}

} // namespace

TEST_CASE("every format decodes to the right samples, or is refused with the cause") {
    for (const fs::path& file : corpusFiles("formats")) {
        CAPTURE(file);
        if (file.extension() == ".caf" || named(file, "12_bit_per")) {
            CHECK_THROWS_WITH(readAudio(file), mentions("AAC") || mentions("12-bit FLAC"));
            continue;
        }
        const Buffer samples = readAudio(file).samples;
        std::vector<float> difference = expectedSamples(file);
        REQUIRE(difference.size() == samples.channels() * samples.frames());
        for (std::size_t index = 0; index < difference.size(); ++index)
            difference[index] -= samples[index % samples.channels()][index / samples.channels()];
        CHECK(peak(difference) <= (named(file, "ima") && !named(file, "imovie")
                                       ? 0.004
                                       : 1e-7)); // ADPCM decoders round differently.
    }
}

TEST_CASE("every real response renders with the right layout, whatever its name") {
    const Shell shell;
    shell.write("in.wav", noiseBuffer(2, 1'000, 1, 0.1F), {.sampleRateHz = 44'100});
    for (const fs::path& file : corpusFiles("ir")) {
        CAPTURE(file);
        const Layout expected = named(file, "bformat")                                ? Layout::fuma
                                : named(file, "true_stereo") || named(file, "phipps") ? Layout::trueStereo
                                                                                      : Layout::parallel;
        std::string line = "longtail render in.wav -o out.wav --force";
        for (const fs::path& part : findSet(file))
            line += " --ir \"" + toUtf8(part) + '"';
        CHECK_THAT(shell.succeed(line).err, mentions("layout   " + std::string(name(expected))));

        if (StoredResponse stored = loadResponse({file}); stored.channels.size() == 4) {
            stored.name = "untitled.wav";
            CHECK(identifyFourChannels(stored, false).layout == expected);
        }
    }
}

TEST_CASE("real routing files sound as they do in fconvolver, or name the audio that they lack") {
    for (const fs::path& file : corpusFiles("conf")) {
        CAPTURE(file);
        if (file.extension() != ".conf")
            continue;
        if (File::open(file).peek(1 << 16).find("\n/cd /") != std::string::npos) {
            CHECK_THROWS_WITH(loadResponse({file}), mentions(", line ") && mentions("cannot find"));
            continue;
        }
        const StoredResponse stored = loadResponse({file});
        const Shell shell;
        shell.write("in.wav", noiseBuffer(naturalInputs(stored), 30'000, 1, 0.05F),
                    {.sampleRateHz = stored.sampleRateHz == 0 ? 48'000 : stored.sampleRateHz});
        shell.succeed("conf=\"" + toUtf8(file) +
                      "\"; longtail render in.wav --ir \"$conf\" --tail cut -o ours.wav && "
                      "cd \"${conf%/*}\" && fconvolver \"$conf\" ~-/in.wav ~-/theirs.wav");
        CHECK(errorDb(shell.audio("ours.wav").samples.view(),
                      shell.audio("theirs.wav").samples.view().slice(0, 30'000)) < -100);
    }
}
