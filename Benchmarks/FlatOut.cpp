#include "Engine/Environment.h"
#include "Entry.h"
#include "Suites.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace longtail::bench {
namespace {

/// A whole number of the longest partitions, so that every round holds the same work.
constexpr std::size_t shortestRound = 65'536;

/// The share of one core that `frames` of audio take.
double shareOfCore(Entry& entry, const Workload& work, std::size_t frames) {
    const double start = processSeconds();
    std::size_t played = 0;
    while (played < frames) {
        played += entry.call(Pace::offline);
        entry.checkLastCall();
    }
    return (processSeconds() - start) * work.sampleRateHz / static_cast<double>(played);
}

/// Fills each contender's response, then times them in turn. Returns the medians, in percent of a core.
std::vector<double> race(std::vector<Entry>& entries, const Workload& work, std::size_t rounds) {
    std::vector<std::size_t> frames;
    for (Entry& entry : entries) {
        const double share = shareOfCore(entry, work, std::max(work.frames(), shortestRound));
        const double framesIn50Ms = 0.05 / share * work.sampleRateHz;
        frames.push_back(shortestRound * static_cast<std::size_t>(std::ceil(framesIn50Ms / shortestRound)));
    }
    std::vector<std::vector<double>> shares(entries.size());
    for (std::size_t round = 0; round < rounds; ++round)
        for (std::size_t index = 0; index < entries.size(); ++index)
            shares[index].push_back(100 * shareOfCore(entries[index], work, frames[index]));

    std::vector<double> medians;
    for (std::size_t index = 0; index < entries.size(); ++index) {
        entries[index].errorDb();
        medians.push_back(median(shares[index]));
    }
    return medians;
}

/// Tried on one path, since JUCE runs each by itself.
int bestJuceHead(Workload work) {
    work.inputs = work.outputs = work.instances = 1;
    work.pathsPerOutput = 0;
    const Response response = work.response();
    const Probe probe(response, work.blockFrames);
    std::pair best(HUGE_VAL, 0);
    for (int head = 0; static_cast<std::size_t>(head) < work.frames() && head <= 32'768;
         head = std::max(64, 2 * head)) {
        // A head that is far too short for the response would take minutes to try.
        if (work.frames() / std::max(work.blockFrames, static_cast<std::size_t>(head)) > 1'000)
            continue;
        Entry entry("JUCE", work, probe, [&] { return makeJuce(response, work, head); });
        best = std::min(
            best, {std::min(shareOfCore(entry, work, shortestRound), shareOfCore(entry, work, shortestRound)),
                   head});
    }
    return best.second;
}

} // namespace

void measureFlatOut(const Workload& work, const Settings& settings, Table& table) {
    const Response response = work.response();
    const Probe probe(response, work.blockFrames);
    std::vector<Entry> entries;
    entries.emplace_back("Longtail", work, probe, [&] {
        return makeLongtail(response, work, {.device = settings.device, .threads = settings.threads});
    });
    if (settings.peers) {
        if (!entries.emplace_back("zita", work, probe, [&] { return makeZita(response, work); }).canRun())
            entries.pop_back();
        // With many paths JUCE transforms each input again and again, and zita is far ahead of it.
        if (entries.size() == 1 || work.paths() <= 2 * (work.inputs + work.outputs))
            entries.emplace_back("JUCE", work, probe,
                                 [&, head = bestJuceHead(work)] { return makeJuce(response, work, head); });
    }

    const std::vector<double> percents = race(entries, work, 2 * settings.runs + 1);
    const auto percentOf = [&](const char* name) {
        const auto entry = std::ranges::find(entries, name, &Entry::name);
        return entry == entries.end() ? NAN : percents[static_cast<std::size_t>(entry - entries.begin())];
    };
    const Convolver& ours = *entries.front().convolver();
    table.add({{"workload", work.name()},
               {"Longtail %", percents.front()},
               {"zita %", percentOf("zita")},
               {"JUCE %", percentOf("JUCE")},
               {"best peer / ours", std::fmin(percentOf("zita"), percentOf("JUCE")) / percents.front()},
               {"error dB", entries.front().errorDb()},
               {"bytes a tap", static_cast<double>(ours.statistics().hostBytes) /
                                   static_cast<double>(work.paths() * work.frames())},
               {"plan", toString(ours.placement().plan)}});
}

void measurePlans(const Workload& work, const Settings& settings, Table& table) {
    const Response response = work.response();
    const Probe probe(response, work.blockFrames);
    std::mt19937 random(1);
    const auto scatter = [&](double& cost) {
        cost *= std::exp2(std::uniform_real_distribution(-3.0, 3.0)(random));
    };

    const std::size_t most =
        std::clamp<std::size_t>(400'000'000 / (work.paths() * work.frames() * work.instances), 2, 24);
    std::vector<Entry> entries;
    std::set<std::string> tried;
    for (int attempt = 0; attempt < 300 && entries.size() < most; ++attempt) {
        const LiveOptions options{.blockFrames = work.blockFrames,
                                  .device = settings.device,
                                  .threads = settings.threads,
                                  .environment = std::make_shared<Environment>(1)};
        Costs& costs = options.environment->costs;
        for (double* cost : {&costs.pointSeconds, &costs.termSeconds, &costs.jobSeconds,
                             &costs.lastCacheBytesPerSecond, &costs.memoryBytesPerSecond})
            if (attempt > 0)
                scatter(*cost);
        if (const std::string plan = toString(cpuPlan(response, options)); tried.insert(plan).second)
            entries.emplace_back(plan, work, probe, [&] { return makeLongtail(response, work, options); });
    }

    const std::vector<double> percents = race(entries, work, 2 * settings.runs + 1);
    const auto best = std::ranges::min_element(percents);
    table.add({{"workload", work.name()},
               {"plans", static_cast<double>(entries.size())},
               {"estimate %", 100 * entries.front().convolver()->placement().plan.cpuLoad *
                                  static_cast<double>(work.instances)},
               {"chosen %", percents.front()},
               {"best %", *best},
               {"chosen / best", percents.front() / *best},
               {"chosen; best", entries.front().name + "; " +
                                    entries[static_cast<std::size_t>(best - percents.begin())].name}});
}

} // namespace longtail::bench
