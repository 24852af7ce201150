#include "Core/Error.h"
#include "Entry.h"
#include "Suites.h"

#include <algorithm>
#include <cmath>
#include <future>
#include <utility>

namespace longtail::bench {
namespace {

struct Interval {
    double from;
    double to;
};

struct Loop {
    std::vector<Interval> stalls; ///< Times when it woke a whole period late.
    double cpuSeconds = 0;
};

/// Calls `tick(deadline)` once a period, as a sound card would. After a stall it goes on from where it is.
template <typename Tick>
Loop runLoop(double seconds, double period, Tick tick) {
    Loop loop{{}, -threadSeconds()};
    const double start = wallSeconds();
    double due = start;
    double free = start;
    while (due < start + seconds) {
        std::this_thread::sleep_for(std::chrono::duration<double>(due - wallSeconds()));
        const double now = wallSeconds();
        if (now > std::max(due, free) + period)
            loop.stalls.push_back({due, now});
        if (now > due + period)
            due = now;
        tick(now + period);
        free = wallSeconds();
        due += period;
    }
    loop.cpuSeconds += threadSeconds();
    return loop;
}

void runOnce(Entry& entry, const Workload& work, double readySeconds, Table& table) {
    const double period = static_cast<double>(work.blockFrames) / work.sampleRateHz;
    std::vector<double> callShares;
    std::vector<Interval> late;
    callShares.reserve(static_cast<std::size_t>(work.audioSeconds / period) + 2);
    std::size_t incomplete = 0;

    const double cpuBefore = processSeconds();
    auto beside =
        std::async(std::launch::async, [&] { return runLoop(work.audioSeconds, period, [](double) {}); });
    Loop loop =
        runLoop(work.audioSeconds, period, [&, lateCalls = entry.lateCalls()](double deadline) mutable {
            const double start = threadSeconds();
            entry.call(Pace::live);
            callShares.push_back((threadSeconds() - start) / period);
            const bool whole = std::exchange(lateCalls, entry.lateCalls()) == entry.lateCalls();
            if (const double now = wallSeconds(); !whole || now > deadline)
                late.push_back({deadline - period, now});
            incomplete += whole ? 0 : 1;
            if (whole)
                entry.checkLastCall();
        });
    const Loop empty = beside.get();
    const double cpuSeconds = processSeconds() - cpuBefore - 2 * empty.cpuSeconds;

    // A stall that ended within two periods of a late block's start may have caused it.
    loop.stalls.insert(loop.stalls.end(), empty.stalls.begin(), empty.stalls.end());
    const auto unexplained = std::ranges::count_if(late, [&](Interval block) {
        return std::ranges::none_of(loop.stalls, [&](Interval stall) {
            return stall.from <= block.to && stall.to + 2 * period >= block.from;
        });
    });
    std::ranges::sort(callShares);
    const Convolver* ours = entry.convolver();
    const Placement placement = ours != nullptr ? ours->placement() : Placement{};
    table.add({{"workload", work.name()},
               {"convolver", entry.name},
               {"ready s", readySeconds},
               {"host CPU %", 100 * cpuSeconds / work.audioSeconds},
               {"call median %", 100 * median(callShares)},
               {"call 99.9th %", 100 * callShares[callShares.size() * 999 / 1000]},
               {"stalls", static_cast<double>(empty.stalls.size())},
               {"late", static_cast<double>(late.size())},
               {"incomplete", static_cast<double>(incomplete)},
               {"outside stalls", static_cast<double>(unexplained)},
               {"error dB", ours != nullptr || incomplete == 0 ? entry.errorDb() : NAN},
               {"plan", describe(placement)}});
}

} // namespace

void measurePaced(const Workload& work, const Settings& settings, Table& table) {
    if (work.ragged)
        throw Error("a paced run has steady blocks, as a sound card has");
    const Response response = work.response();
    const Probe probe(response, work.blockFrames);
    const auto measure = [&](const char* name, const std::function<std::unique_ptr<Contender>()>& make) {
        const double start = wallSeconds();
        Entry entry(name, work, probe, make);
        const double readySeconds = wallSeconds() - start;
        for (std::size_t played = 0; entry.canRun() && played < work.frames();)
            played += entry.call(played == 0 ? Pace::live : Pace::offline); // It starts as it does in a host.
        entry.settle();
        for (std::size_t run = 0; entry.canRun() && run < settings.runs; ++run)
            runOnce(entry, work, readySeconds, table);
    };
    measure("Longtail", [&] { return makeLongtail(response, work, {.device = settings.device}); });
    if (settings.peers)
        measure("zita", [&] { return makeZita(response, work); });
}

} // namespace longtail::bench
