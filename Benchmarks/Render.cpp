#include "Core/SharedLibrary.h"
#include "Programs.h"
#include "Suites.h"

#include <fmt/core.h>

#include <cmath>
#include <fstream>
#include <map>

namespace longtail::bench {
namespace {

/// A routing file and the audio that it names. fconvolver reads a whole file for every path that is in it.
void writeMatrix(const Response& response, const std::string& name, std::size_t pathsPerFile) {
    std::ofstream routing(name + ".conf");
    routing << fmt::format("/convolver/new {} {} 8192 {} 1\n", response.inputs(), response.outputs(),
                           response.frames());
    const std::span<const Path> paths = response.paths();
    for (std::size_t first = 0; first < paths.size(); first += pathsPerFile) {
        const std::string file = fmt::format("{}{}.wav", name, first);
        std::vector<const float*> channels;
        for (const Path& path : paths.subspan(first, pathsPerFile)) {
            channels.push_back(path.taps->data());
            routing << fmt::format("/impulse/read {} {} 1 0 0 0 {} {}\n", path.input + 1, path.output + 1,
                                   channels.size(), file);
        }
        writeFile(file, {channels.data(), channels.size(), response.frames()}, response.frames(),
                  response.sampleRateHz(), SampleFormat::f32);
    }
}

} // namespace

void measureRender(const Workload& work, const Settings& settings, Table& table) {
    const WorkFolder folder;
    const Probe probe = [&] {
        const Response response = work.response();
        writeMatrix(response, "matrix", work.paths() / work.outputs);
        if (settings.peers)
            writeMatrix(response, "paths", 1);
        return Probe(response, Probe::period);
    }();
    writeFile("in.wav", probe.input(0, Probe::period), work.audioFrames(), work.sampleRateHz,
              SampleFormat::f32);

    std::map<std::string, std::vector<double>> milliseconds;
    const auto time = [&](const std::string& name, const std::vector<std::string>& words) {
        milliseconds[name].push_back(1e3 * secondsToRun(words));
        if (name != "cp" && milliseconds[name].size() == 1)
            checkFile("out.wav", work.audioSeconds, probe, name == "fconvolver" ? -100 : -120);
        std::filesystem::remove("out.wav");
    };
    const auto render = [&](const std::string& name, const std::string& device) {
        std::vector<std::string> words{binaryFolder() / "longtail",
                                       "render",
                                       "in.wav",
                                       "--ir",
                                       "matrix.conf",
                                       "-o",
                                       "out.wav",
                                       "--quiet",
                                       "--device",
                                       device};
        if (settings.threads > 0)
            words.insert(words.end(), {"--threads", std::to_string(settings.threads)});
        time(name, words);
    };
    for (std::size_t run = 0; run < settings.runs; ++run) {
        render("cpu", "cpu");
        if (settings.device.kind != DeviceChoice::Kind::cpu) {
            render("device", toString(settings.device));
            render("auto", "auto");
        }
        time("cp", {"cp", "in.wav", "out.wav"});
        if (settings.peers)
            time("fconvolver", {"fconvolver", "-V", "paths.conf", "in.wav", "out.wav"});
    }
    std::vector<Cell> row{{"workload", work.name()}};
    for (const std::string name : {"cpu", "device", "auto", "cp", "fconvolver"})
        row.push_back({name + " ms", milliseconds.contains(name) ? median(milliseconds[name]) : NAN});
    table.add(row);
}

} // namespace longtail::bench
