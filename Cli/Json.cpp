#include "Json.h"

#include "Core/Machine.h"

#include <nlohmann/json.hpp>

namespace longtail::cli {
namespace {

using Json = nlohmann::ordered_json;

/// A file's name need not be UTF-8.
std::string text(const Json& json) {
    return json.dump(2, ' ', false, Json::error_handler_t::replace);
}

Json orNull(std::optional<double> value) {
    return value ? Json(*value) : Json();
}

Json rate(double hz) {
    return hz == 0 ? Json() : hz == std::floor(hz) ? Json(static_cast<std::uint64_t>(hz)) : Json(hz);
}

void addLayout(Json& json, const LayoutChoice& choice, std::size_t inputs, std::size_t outputs) {
    json["layout"] = name(choice.layout);
    json["layoutReason"] = choice.reason;
    json["layoutGuessed"] = choice.guessed;
    json["inputs"] = inputs;
    json["outputs"] = outputs;
}

Json describe(const Job& job, const Outcome& outcome) {
    constexpr std::array statuses{"done", "skipped", "failed"};
    Json json{{"input", toUtf8(job.input)},
              {"output", toUtf8(job.output)},
              {"status", statuses.at(static_cast<std::size_t>(outcome.status))}};
    if (outcome.status == Outcome::Status::failed)
        json["error"] = outcome.error;
    if (outcome.status != Outcome::Status::done)
        return json;

    const RenderReport& report = outcome.report;
    addLayout(json, report.layout, report.inputs, report.outputs);
    json.update(Json{{"sampleRateHz", rate(report.sampleRateHz)},
                     {"resampledFromHz", rate(report.responseRateHz)},
                     {"frames", report.frames},
                     {"format", name(report.format)},
                     {"responseGainDb", report.responseGainDb},
                     {"outputGainDb", report.outputGainDb},
                     {"peakDb", report.peakDb},
                     {"device", report.device},
                     {"seconds", report.seconds},
                     {"warnings", report.warnings}});
    return json;
}

Json describe(const Plan& plan) {
    Json stages = Json::array();
    for (const Stage& stage : plan.stages)
        stages.push_back({{"size", stage.size},
                          {"count", stage.count},
                          {"offset", stage.offset},
                          {"runner", name(stage.runner)}});
    return stages;
}

} // namespace

std::string toJson(const Job& job, const Outcome& outcome) {
    return text(describe(job, outcome));
}

std::string toJson(const std::vector<Job>& jobs, const std::vector<Outcome>& outcomes, double seconds) {
    const auto count = [&](Outcome::Status status) {
        return std::ranges::count(outcomes, status, &Outcome::status);
    };
    Json json{{"done", count(Outcome::Status::done)},
              {"skipped", count(Outcome::Status::skipped)},
              {"failed", count(Outcome::Status::failed)},
              {"seconds", seconds}};
    for (std::size_t index = 0; index < jobs.size(); ++index)
        json["files"].push_back(describe(jobs[index], outcomes[index]));
    return text(json);
}

std::string toJson(const Description& description) {
    const auto& [stored, fitted, analysis, blockFrames, livePlan, offlinePlan] = description;
    const Response& response = fitted.response;
    Json octaves = Json::array();
    for (const OctaveDecay& octave : analysis.octaves)
        octaves.push_back({{"centreHz", rate(octave.centreHz)}, {"rt60Seconds", orNull(octave.rt60Seconds)}});

    Json json{{"name", stored.name},
              {"format", stored.format},
              {"channels", stored.channels.size()},
              {"storedRateHz", rate(stored.sampleRateHz)},
              {"calibrated", stored.calibrated}};
    addLayout(json, fitted.layout, response.inputs(), response.outputs());
    json.update(Json{
        {"sampleRateHz", rate(response.sampleRateHz())},
        {"frames", response.frames()},
        {"seconds", static_cast<double>(response.frames()) / response.sampleRateHz()},
        {"onsetSeconds", analysis.onsetSeconds},
        {"peakDb", analysis.peakDb},
        {"gainDb", analysis.gainDb},
        {"highestGainDb", analysis.highestGainDb},
        {"highestGainHz", analysis.highestGainHz},
        {"rt60Seconds", orNull(analysis.rt60Seconds)},
        {"octaves", octaves},
        {"plan",
         {{"blockFrames", blockFrames}, {"live", describe(livePlan)}, {"offline", describe(offlinePlan)}}},
        {"warnings", stored.warnings}});
    return text(json);
}

std::string toJson(const DeviceList& list) {
    Json devices = Json::array();
    for (std::size_t index = 0; index < list.devices.size(); ++index) {
        const DeviceInfo& device = list.devices[index];
        devices.push_back({{"index", index},
                           {"id", toString({DeviceChoice::Kind::opencl, index})},
                           {"name", device.name},
                           {"platform", device.platform},
                           {"type", name(device.type)},
                           {"memoryBytes", device.memoryBytes},
                           {"computeUnits", device.computeUnits},
                           {"auto", pickDevice(list.devices, {}) == index}});
    }
    return text({{"cpu", {{"cores", coreCount()}, {"memoryBytes", memoryLimitBytes()}}},
                 {"devices", devices},
                 {"advice", list.advice.empty() ? Json() : Json(list.advice)}});
}

std::string toJsonArray(const std::vector<std::string>& documents) {
    std::string joined;
    for (const std::string& document : documents)
        joined += (joined.empty() ? "" : ",\n") + document;
    return '[' + joined + ']';
}

} // namespace longtail::cli
