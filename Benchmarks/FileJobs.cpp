
#include "Core/SharedLibrary.h"
#include "Engine/Convolver.h"

#include "Files/ResponseLoader.h"
#include "Programs.h"
#include "Response/Fit.h"
#include "Suites.h"

#include <fmt/core.h>

#include <cmath>

namespace longtail::bench {
namespace {

namespace fs = std::filesystem;

void writeResponse(const fs::path& path, const Response& response) {
    std::vector<const float*> channels;
    for (const Path& one : response.paths())
        channels.push_back(one.taps->data());
    writeFile(path, {channels.data(), channels.size(), response.frames()}, response.frames(),
              response.sampleRateHz(), SampleFormat::f32);
}

struct Job {
    std::string name;
    double seconds;
    std::size_t clips;
    std::string extension;
    SampleFormat samples;
    std::string codec; ///< The same samples, as ffmpeg calls them.
};

void measure(const Job& job, const Probe& probe, const Settings& settings, Table& table) {
    fs::create_directory("in");
    const auto clip = [&](std::size_t number) { return fmt::format("{}{}", number, job.extension); };
    writeFile("in/" + clip(0), probe.input(0, Probe::period), static_cast<std::size_t>(job.seconds * 48'000),
              48'000.0, job.samples);
    for (std::size_t number = 1; number < job.clips; ++number)
        fs::create_hard_link("in/" + clip(0), "in/" + clip(number));

    const double limitDb = job.samples == SampleFormat::s16 ? -70 : -100;
    std::vector<double> ours;
    std::vector<double> theirs;
    for (std::size_t run = 0; run < (job.clips > 1 ? settings.runs : 2 * settings.runs + 1); ++run) {
        fs::remove_all("out");
        fs::create_directory("out");
        ours.push_back(
            secondsToRun({binaryFolder() / "longtail", "render", job.clips > 1 ? "in" : "in/" + clip(0),
                          "--ir", "room.wav", "-o", "out/", "--quiet", "--normalize", "off", "--format",
                          std::string(name(job.samples)), "--device", toString(settings.device)}));
        checkFile("out/" + clip(job.clips - 1), job.seconds, probe, limitDb);

        // A loop over ffmpeg is timed for its first 20 clips.
        const std::size_t looped = std::min<std::size_t>(job.clips, 20);
        double seconds = 0;
        for (std::size_t number = 0; number < looped; ++number) {
            std::vector<std::string> words{"ffmpeg",
                                           "-nostdin",
                                           "-v",
                                           "error",
                                           "-i",
                                           "in/" + clip(number),
                                           "-i",
                                           "room.wav",
                                           "-filter_complex",
                                           "afir=gtype=none:minp=32768:maxp=32768:wet=0.5",
                                           "-c:a",
                                           job.codec,
                                           "out/ffmpeg-" + clip(number)};
            if (job.extension == ".wav")
                words.insert(words.begin() + 1, {"-max_size", "1048576"});
            seconds += secondsToRun(words);
        }
        theirs.push_back(seconds * static_cast<double>(job.clips) / static_cast<double>(looped));
        checkFile("out/ffmpeg-" + clip(0), job.seconds, probe, limitDb);
    }
    fs::remove_all("in");
    table.add({{"job", job.name},
               {"Longtail ms", 1e3 * median(ours)},
               {"ffmpeg ms", 1e3 * median(theirs)},
               {"ffmpeg / ours", median(theirs) / median(ours)}});
}

void measureLoading(const Settings& settings, Table& table) {
    writeResponse("hall.wav", parseWorkload("hall,rate=44100").response());
    std::vector<double> seconds;
    for (std::size_t run = 0; run < 2 * settings.runs + 1; ++run) {
        const double start = wallSeconds();
        const Convolver convolver(fit(loadResponse({"hall.wav"}), {}).response,
                                  LiveOptions{.blockFrames = 128});
        seconds.push_back(wallSeconds() - start);
    }
    table.add({{"job", "10 s true stereo, file to playing"},
               {"Longtail ms", 1e3 * median(seconds)},
               {"ffmpeg ms", NAN},
               {"ffmpeg / ours", NAN}});
}

} // namespace

void measureFileJobs(const Settings& settings, Table& table) {
    const WorkFolder folder;
    const Response room = parseWorkload("room").response();
    const Probe probe(room, Probe::period);
    writeResponse("room.wav", room);
    for (const Job& job : {Job{"ten minutes, 24-bit", 600, 1, ".wav", SampleFormat::s24, "pcm_s24le"},
                           Job{"ten minutes, 16-bit", 600, 1, ".wav", SampleFormat::s16, "pcm_s16le"},
                           Job{"ten minutes, float", 600, 1, ".wav", SampleFormat::f32, "pcm_f32le"},
                           Job{"one minute, FLAC", 60, 1, ".flac", SampleFormat::s24, "flac"},
                           Job{"a 5 s clip", 5, 1, ".wav", SampleFormat::s24, "pcm_s24le"},
                           Job{"1,000 clips", 5, 1'000, ".wav", SampleFormat::s24, "pcm_s24le"}})
        measure(job, probe, settings, table);
    measureLoading(settings, table);
}

} // namespace longtail::bench
