#include "Workload.h"

#include "Core/Error.h"
#include "Core/Machine.h"
#include "Core/Parallel.h"
#include "Support/Reference.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <random>
#include <sstream>

namespace longtail::bench {

std::size_t Workload::frames() const {
    return static_cast<std::size_t>(std::lround(seconds * sampleRateHz));
}

Response Workload::response() const {
    const std::size_t perOutput = paths() / outputs;
    const float level = std::sqrt(3.0F / static_cast<float>(perOutput * frames()));
    std::vector<Path> all(paths());
    parallelFor(all.size(), coreCount(), [&](std::size_t index) {
        const std::size_t output = index / perOutput;
        all[index] = {(output + index % perOutput) % inputs, output,
                      makeTaps(test::noise(frames(), index, level))};
    });
    return {inputs, outputs, sampleRateHz, std::move(all)};
}

std::string Workload::name() const {
    std::string text = fmt::format("{}x{}:{:.4g}:{}", inputs, outputs, seconds, blockFrames);
    text += ragged ? ",ragged" : "";
    text += pathsPerOutput > 0 ? fmt::format(",paths={}", pathsPerOutput) : "";
    text += instances > 1 ? fmt::format(",instances={}", instances) : "";
    text += audioSeconds != 60 ? fmt::format(",audio={:.4g}", audioSeconds) : "";
    return text + (sampleRateHz != 48'000 ? fmt::format(",rate={}", sampleRateHz) : "");
}

Workload parseWorkload(const std::string& text) {
    const std::map<std::string, Workload> named{{"cabinet", {1, 1, 4096 / 48e3, 64}},
                                                {"room", {2, 2, 3, 128, 1}},
                                                {"hall", {2, 2, 10, 64}},
                                                {"ambisonic", {16, 16, 2, 128}}};
    std::istringstream parts(text);
    std::string part;
    std::getline(parts, part, ',');
    Workload work;
    bool valid = true;
    if (char separator = 0; named.contains(part))
        work = named.at(part);
    else
        valid = !(std::istringstream(part) >> work.inputs >> separator >> work.outputs >> separator >>
                  work.seconds >> separator >> work.blockFrames)
                     .fail();

    const std::map<std::string, std::size_t*> counts{
        {"block", &work.blockFrames}, {"paths", &work.pathsPerOutput}, {"instances", &work.instances}};
    while (valid && std::getline(parts, part, ',')) {
        const std::string key = part.substr(0, part.find('='));
        std::istringstream value(part.substr(std::min(part.size(), key.size() + 1)));
        work.ragged |= key == "ragged";
        valid = key == "ragged" || (key == "rate" && value >> work.sampleRateHz) ||
                (key == "audio" && value >> work.audioSeconds) ||
                (counts.contains(key) && value >> *counts.at(key));
    }
    if (!valid || std::min({work.inputs, work.outputs, work.blockFrames, work.instances}) == 0 ||
        !(work.seconds * work.sampleRateHz >= 1 && work.audioSeconds >= 1))
        throw Error(text +
                    " is no workload: use cabinet, room, hall, ambisonic or a shape such as 16x16:2:128");
    return work;
}

std::vector<Workload> drawWorkloads(std::uint64_t seed, std::size_t count) {
    std::mt19937_64 random(seed);
    const auto oneOf = [&]<typename Value>(std::initializer_list<Value> values) {
        return values.begin()[random() % values.size()];
    };
    std::vector<Workload> drawn;
    while (drawn.size() < count) {
        Workload work;
        work.sampleRateHz = oneOf({44'100.0, 48'000.0, 48'000.0, 96'000.0, 192'000.0});
        const double shortest = 16 / work.sampleRateHz;
        work.seconds =
            shortest * std::pow(60 / shortest, std::sqrt(static_cast<double>(random() % 1000) / 999));
        work.blockFrames = oneOf({16U, 32U, 48U, 64U, 128U, 256U, 441U, 512U, 1024U, 2048U, 4096U});
        work.ragged = random() % 5 == 0;
        work.inputs = oneOf({1U, 1U, 2U, 2U, 2U, 4U, 6U, 8U, 16U, 32U, 64U});
        work.outputs = random() % 2 == 0 ? work.inputs : oneOf({1U, 2U, 2U, 4U, 8U, 16U, 64U});
        work.pathsPerOutput = work.inputs > 1 && random() % 2 == 0 ? 1 + random() % 2 : 0;
        work.instances = work.paths() <= 4 && random() % 6 == 0 ? 32 : 1;
        // The peers must be able to finish, and to hold it in memory.
        if (work.paths() * work.instances * std::max<std::size_t>(work.frames(), 20'000) <= 24'000'000)
            drawn.push_back(parseWorkload(work.name()));
    }
    return drawn;
}

std::vector<Workload> drawRenders(std::uint64_t seed, std::size_t count) {
    std::mt19937_64 random(seed);
    const auto between = [&](double least, double most) { // Leaning towards the most.
        return least * std::pow(most / least, std::sqrt(static_cast<double>(random() % 1000) / 999));
    };
    std::vector<Workload> drawn;
    while (drawn.size() < count) {
        Workload work{static_cast<std::size_t>(between(1, 65)), static_cast<std::size_t>(between(1, 65)),
                      between(0.02, 20)};
        work.pathsPerOutput = random() % 4 == 0 ? 1 : 0;
        work.audioSeconds = work.seconds + between(1, 1'000);
        constexpr std::size_t mostSamples = 400'000'000;
        if (std::max(work.paths() * work.frames(),
                     std::max(work.inputs, work.outputs) * work.audioFrames()) <= mostSamples)
            drawn.push_back(parseWorkload(work.name()));
    }
    return drawn;
}

} // namespace longtail::bench
