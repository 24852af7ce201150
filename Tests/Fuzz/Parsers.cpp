// A libFuzzer target for the parsers that are our own. Each sees every input, and may only throw Error.
//
//     cmake --preset fuzz && cmake --build build/fuzz --target fuzz-parsers
//     mkdir -p build/fuzz/found && build/fuzz/bin/fuzz-parsers -max_total_time=600 build/fuzz/found
//     Tests/Fuzz/seeds
#include "Core/Buffer.h"
#include "Core/Error.h"
#include "Effect/Preset.h"
#include "Files/Coefficients.h"
#include "Files/Jobs.h"
#include "Files/Partners.h"
#include "Files/RoutingFile.h"
#include "Files/WaveReader.h"
#include "Files/WaveWriter.h"

#include <array>
#include <cstdlib>

#include <unistd.h>

using namespace longtail;

namespace {

template <typename Parse>
void mayRefuse(Parse parse) {
    try {
        parse();
    } catch (const Error& error) {
        if (*error.what() == '\0')
            std::abort();
    }
}

void readWave(File file) {
    const WaveHeader header = readWaveHeader(file);
    if (!header.encoding)
        return;
    const auto reader = openWave(std::move(file), header);
    Buffer piece(reader->info().channels, 33);
    std::uint64_t frames = 0;
    while (const std::size_t more = reader->read(piece.view()))
        frames += more;
    if (reader->info().framesAreCertain && frames != reader->info().frames)
        std::abort();
    AudioInfo output = reader->info();
    output.metadata = carriedOver(output, 2);
    waveHeader(output, Encoding::s24, frames);
}

File asFile(std::string_view bytes) {
    File file = File::scratch();
    file.write(bytes);
    file.seek(0);
    return file;
}

File asPipe(std::string_view bytes) {
    constexpr std::size_t roomInAPipe = 16'384;
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0 || write(ends[1], bytes.data(), std::min(bytes.size(), roomInAPipe)) < 0)
        std::abort();
    File file = File::open("/dev/fd/" + std::to_string(ends[0]));
    close(ends[0]);
    close(ends[1]);
    return file;
}

void readRouting(std::string_view text) {
    RoutingScript script = parseRouting(text, "fuzz.conf");
    constexpr std::size_t quickFrames = 10'000;
    script.longestFrames = std::min(script.longestFrames, quickFrames);
    for (Impulse& impulse : script.impulses) {
        impulse.file = __FILE__; // Any file that exists: the loader below reads none.
        if (impulse.kind == Impulse::Kind::hilbert)
            impulse.length = std::min(impulse.length, quickFrames);
    }
    runRouting(
        script, "fuzz.conf",
        [](const std::filesystem::path&) {
            const Taps taps = makeTaps(std::vector<float>(100, 1));
            return StoredResponse{.channels = {taps, taps}, .sampleRateHz = 48'000};
        },
        1);
}

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string_view bytes(reinterpret_cast<const char*>(data), size);
    if (hasWaveSignature(bytes)) {
        mayRefuse([&] { readWave(asFile(bytes)); });
        mayRefuse([&] { readWave(asPipe(bytes)); });
    }
    mayRefuse([&] { readRouting(bytes); });
    mayRefuse([&] { parseCoefficients(bytes, "fuzz.txt"); });
    mayRefuse([&] { decodeCoefficients(bytes, size % 8 == 0 ? 8 : 4, "fuzz.raw"); });
    mayRefuse([&] { parseJobs(bytes, "fuzz.tsv"); });
    mayRefuse([&] { parsePreset(bytes, "presets"); });
    placesInSet({fromUtf8(bytes.substr(0, size / 2)), fromUtf8(bytes.substr(size / 2))});
    return 0;
}
