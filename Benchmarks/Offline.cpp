#include "Engine/Convolver.h"
#include "Probe.h"
#include "Suites.h"

#include <cmath>

namespace longtail::bench {

void measureOffline(const Workload& work, const Settings& settings, Table& table) {
    const Response response = work.response();
    const auto frames = static_cast<std::size_t>(settings.seconds * work.sampleRateHz);
    const Probe probe(response, frames);
    Buffer output(work.outputs, frames);
    Probe::Tally tally(probe);

    std::vector<double> preparing;
    std::vector<double> total;
    Placement placement;
    for (std::size_t run = 0; run <= settings.runs; ++run) { // The first opens the device.
        clear(output.view());
        const double start = wallSeconds();
        Convolver convolver(response, OfflineOptions{frames, settings.device, settings.threads});
        preparing.push_back(1e3 * (wallSeconds() - start));
        convolver.process(probe.input(0, frames), output.view());
        total.push_back(1e3 * (wallSeconds() - start));
        placement = convolver.placement();
        tally = Probe::Tally(probe);
        tally.check(output.view(), 0);
        tally.errorDb("Longtail", -120);
    }
    table.add(
        {{"workload", work.name()},
         {"audio s", settings.seconds},
         {"first ms", total.front()},
         {"warm ms", median({total.begin() + 1, total.end()})},
         {"of it preparing", median({preparing.begin() + 1, preparing.end()})},
         {"error dB", tally.errorDb("Longtail", -120)},
         {"plan", toString(placement.plan) + (placement.device.empty() ? "" : " on " + placement.device)}});
}

} // namespace longtail::bench
