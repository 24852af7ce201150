#include "Core/SharedLibrary.h"
#include "Engine/Convolver.h"
#include "Engine/PinnedBuffer.h"
#include "Programs.h"
#include "Suites.h"

#include <cmath>
#include <fstream>

namespace longtail::bench {
namespace {

/// Milliseconds with ordinary memory and with pinned.
std::array<double, 2> timePyTorch(const Workload& work, const Settings& settings) {
    const WorkFolder folder;
    std::vector<std::string> words{"python3", binaryFolder() / "torch_peer.py"};
    for (const std::size_t number :
         {work.inputs, work.outputs, work.frames(), work.audioFrames(), settings.runs})
        words.push_back(std::to_string(number));
    secondsToRun(words);
    std::array<double, 2> milliseconds{NAN, NAN};
    std::ifstream("printed.txt") >> milliseconds[0] >> milliseconds[1];
    return milliseconds;
}

} // namespace

void measureOffline(const Workload& work, const Settings& settings, Table& table) {
    const bool onDevice = settings.device.kind != DeviceChoice::Kind::cpu;
    const auto peer =
        onDevice && settings.peers ? timePyTorch(work, settings) : std::array<double, 2>{NAN, NAN};
    const Response response = work.response();
    const std::size_t frames = work.audioFrames();
    const Probe probe(response, frames);

    const auto measure = [&](const char* memory, ConstChannels input, Channels output, double peerMs) {
        std::vector<double> preparing;
        std::vector<double> total;
        Placement placement;
        double errorDb = 0;
        for (std::size_t run = 0; run <= settings.runs; ++run) { // The first opens the device.
            clear(output);
            const double start = wallSeconds();
            Convolver convolver(response, OfflineOptions{frames, settings.device, settings.threads});
            preparing.push_back(1e3 * (wallSeconds() - start));
            convolver.process(input, output);
            total.push_back(1e3 * (wallSeconds() - start));
            placement = convolver.placement();
            Probe::Tally tally(probe);
            tally.check(output, 0);
            errorDb = tally.errorDb("Longtail", -120);
        }
        const double warm = median({total.begin() + 1, total.end()});
        table.add({{"workload", work.name()},
                   {"memory", memory},
                   {"first ms", total.front()},
                   {"warm ms", warm},
                   {"of it preparing", median({preparing.begin() + 1, preparing.end()})},
                   {"PyTorch ms", peerMs},
                   {"PyTorch / ours", peerMs / warm},
                   {"error dB", errorDb},
                   {"plan", describe(placement)}});
    };
    measure("ordinary", probe.input(0, frames), Buffer(work.outputs, frames).view(), peer[0]);
    if (!onDevice)
        return;
    PinnedBuffer input(work.inputs, frames, settings.device);
    PinnedBuffer output(work.outputs, frames, settings.device);
    copy(probe.input(0, frames), input.view());
    if (input.isPinned() && output.isPinned())
        measure("pinned", input.view(), output.view(), peer[1]);
}

} // namespace longtail::bench
