#include "Summary.h"

#include "Console.h"
#include "Core/Text.h"
#include "Sound.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

namespace longtail::cli {
namespace {

std::string describeGain(const RenderReport& report, const RenderOptions& options) {
    std::string text = decibels(report.responseGainDb) +
                       (report.responseGainDb != 0 ? " to normalise the response" : " on the response");
    if (report.outputGainDb != 0)
        text += fmt::format(", then {} {}", decibels(report.outputGainDb),
                            options.peakDb ? "to reach the peak" : "so that it does not clip");
    return text;
}

std::string describeSpeed(double audioSeconds, double seconds) {
    const double ratio = audioSeconds / seconds;
    return fmt::format("{:.{}f}× real time, in {}", ratio, ratio < 10 ? 2 : 0, duration(seconds));
}

double audioSeconds(const RenderReport& report) {
    return static_cast<double>(report.frames) / report.sampleRateHz;
}

std::string layoutFact(const RenderReport& report) {
    return fact("layout", describeLayout(report.layout, report.inputs, report.outputs));
}

std::string rateFact(const RenderReport& report) {
    if (report.responseRateHz == 0)
        return "";
    return fact("rate", fmt::format("the response was resampled from {} Hz to {} Hz", report.responseRateHz,
                                    report.sampleRateHz));
}

} // namespace

std::string summarise(const Job& job, const Outcome& outcome, const RenderOptions& options, double seconds) {
    const std::string output = job.output == "-" ? "standard output" : toUtf8(job.output);
    if (outcome.status == Outcome::Status::skipped)
        return output + " exists, and was skipped";
    const RenderReport& report = outcome.report;
    return fmt::format("{}: {}, {}, {} Hz, {}\n", output, duration(audioSeconds(report)),
                       counted(report.outputs, "channel"), report.sampleRateHz, name(report.format)) +
           layoutFact(report) + rateFact(report) + fact("gain", describeGain(report, options)) +
           fact("peak", decibels(report.peakDb, "dBFS")) + fact("device", report.device) +
           fact("speed", describeSpeed(audioSeconds(report), seconds));
}

std::string summarise(const std::vector<Job>& jobs, const std::vector<Outcome>& outcomes,
                      const RenderOptions& options, double seconds) {
    const auto count = [&](Outcome::Status status) {
        return std::ranges::count(outcomes, status, &Outcome::status);
    };
    std::string text = fmt::format("{}: {} rendered, {} skipped, {} failed\n", counted(jobs.size(), "file"),
                                   count(Outcome::Status::done), count(Outcome::Status::skipped),
                                   count(Outcome::Status::failed));
    std::set<std::string> layouts;
    std::set<std::string> rates;
    std::set<std::string> gains;
    std::set<std::string> devices;
    std::string files;
    double peakDb = -HUGE_VAL;
    double audio = 0;
    for (std::size_t index = 0; index < jobs.size(); ++index) {
        RenderReport report = outcomes[index].report;
        if (outcomes[index].status == Outcome::Status::failed)
            files += fact("failed", toUtf8(jobs[index].input));
        if (outcomes[index].status != Outcome::Status::done)
            continue;
        if (const double gainDb = std::exchange(report.outputGainDb, 0); gainDb != 0 && !options.peakDb)
            files += fact("lowered", fmt::format("{}, by {} so that it does not clip",
                                                 toUtf8(jobs[index].output), decibels(gainDb)));
        layouts.insert(layoutFact(report));
        rates.insert(rateFact(report));
        gains.insert(fact("gain", describeGain(report, options)));
        devices.insert(fact("device", report.device));
        peakDb = std::max(peakDb, report.peakDb);
        audio += audioSeconds(report);
    }
    for (const std::set<std::string>* lines : {&layouts, &rates, &gains, &devices}) {
        constexpr std::size_t most = 6;
        std::for_each_n(lines->begin(), std::min(most, lines->size()),
                        [&](const std::string& line) { text += line; });
        if (lines->size() > most)
            text += fact("", fmt::format("and {} more; --json lists every file", lines->size() - most));
    }
    if (audio > 0)
        text += fact("peak", decibels(peakDb, "dBFS") + " at the highest") +
                fact("speed", describeSpeed(audio, seconds));
    return text + files;
}

} // namespace longtail::cli
