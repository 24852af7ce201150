#include "Engine/DeviceHub.h"
#include "Engine/PinnedBuffer.h"
#include "Entry.h"
#include "Suites.h"

#include <cmath>

namespace longtail::bench {
namespace {

void addRow(Table& table, const Workload& work, const char* use, const ActivitySeconds& seconds,
            double readBytes, const Placement& placement) {
    const auto of = [&](Activity activity) { return seconds.at(static_cast<std::size_t>(activity)); };
    table.add({{"workload", work.name()},
               {"use", use},
               {"upload ms", 1e3 * of(Activity::upload)},
               {"transform", 1e3 * of(Activity::transform)},
               {"multiply", 1e3 * of(Activity::multiply)},
               {"inverse", 1e3 * of(Activity::inverse)},
               {"download", 1e3 * of(Activity::download)},
               {"multiply GB/s", 1e-9 * readBytes / of(Activity::multiply)},
               {"plan", describe(placement)}});
}

/// For a second of audio. The bandwidth counts the partitions alone, each of which a job must read once.
void measureLive(const Workload& work, const Settings& settings, const Response& response, Device& device,
                 Table& table) {
    const Probe probe(response, work.blockFrames);
    Entry entry("Longtail", work, probe,
                [&] { return makeLongtail(response, work, {.device = settings.device}); });
    const auto play = [&](std::size_t frames) {
        for (std::size_t played = 0; played < frames; entry.checkLastCall())
            played += entry.call(Pace::offline);
        entry.settle();
        return device.takeTimes();
    };
    play(work.frames());
    constexpr std::size_t frames = 2 * largestSize;
    ActivitySeconds seconds = play(frames);
    entry.errorDb();
    for (double& part : seconds)
        part *= work.sampleRateHz / frames;

    const Placement placement = entry.convolver()->placement();
    double bytes = 0;
    for (const Stage& stage : placement.plan.stages)
        if (stage.runner == Runner::device)
            bytes += 8 * work.sampleRateHz *
                     static_cast<double>(work.instances * work.paths() * stage.count) /
                     static_cast<double>(stage.batch);
    addRow(table, work, "live", seconds, bytes, placement);
}

void measureWholeJob(const Workload& work, const Settings& settings, const Response& response, Device& device,
                     Table& table) {
    const std::size_t frames = work.audioFrames();
    const Probe probe(response, frames);
    PinnedBuffer input(work.inputs, frames, settings.device);
    PinnedBuffer output(work.outputs, frames, settings.device);
    copy(probe.input(0, frames), input.view());
    Placement placement;
    for (int run = 0; run < 2; ++run) { // The first has the self-check.
        device.takeTimes();
        Convolver convolver(response, OfflineOptions{frames, settings.device, settings.threads});
        convolver.process(input.view(), output.view());
        placement = convolver.placement();
    }
    Probe::Tally tally(probe);
    tally.check(output.view(), 0);
    tally.errorDb("Longtail", -120);
    addRow(table, work, "offline", device.takeTimes(), NAN, placement);
}

} // namespace

void measurePhases(const Workload& work, const Settings& settings, Table& table) {
    DeviceHub& hub = DeviceHub::shared();
    const std::shared_ptr<Device> device = hub.open(hub.find(settings.device)).device;
    device->setTiming(true);
    const Response response = work.response();
    measureLive(work, settings, response, *device, table);
    measureWholeJob(work, settings, response, *device, table);
}

} // namespace longtail::bench
