// What the plugin costs beyond the bare engine, and how soon a change of shaping is heard.
#include "BareLv2.h"
#include "Instance/Instance.h"
#include "Plugin/PluginHost.h"
#include "Support/Reference.h"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <ctime>
#include <thread>

using namespace longtail;
using namespace longtail::test;

namespace {

using Clock = std::chrono::steady_clock;
constexpr double rateHz = 48'000;
const DeviceChoice cpu{DeviceChoice::Kind::cpu};

double median(std::vector<double> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

Bytes neutralState(const Buffer& taps) {
    const Preset preset{.response = {{"memory"}}, .settings = Settings().set(Setting::normalize, 2)};
    StoredResponse stored{.name = "noise", .sampleRateHz = rateHz, .fourChannels = {Layout::trueStereo}};
    for (std::size_t channel = 0; channel < taps.channels(); ++channel)
        stored.channels.push_back(makeTaps({taps[channel].begin(), taps[channel].end()}));
    return writeState({{preset, std::make_shared<KeptResponse>(stored, largestEmbeddedBytes)}, {cpu}});
}

/// CPU seconds over all threads for a second of audio. Each block is worked on in place, as in a host.
template <typename Process>
double cost(const Buffer& input, Buffer& output, std::size_t blockFrames, Process process) {
    Buffer block(2, blockFrames);
    const std::clock_t start = std::clock();
    for (std::size_t first = 0; first < input.frames(); first += blockFrames) {
        copy(input.view().slice(first, blockFrames), block.view());
        process(block.view());
        copy(block.view(), output.view().slice(first, blockFrames));
    }
    return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC * rateHz /
           static_cast<double>(input.frames());
}

void compare(const char* name, std::size_t paths, double seconds, std::size_t blockFrames) {
    const Bytes state =
        neutralState(noiseBuffer(paths, static_cast<std::size_t>(seconds * rateHz), 1, 0.002F));
    const BusFormat format{.blockFrames = blockFrames};
    Instance instance;
    instance.restore(state);
    instance.prepare(format);
    Convolver engine(instance.status().shaped->response,
                     LiveOptions{.blockFrames = blockFrames, .device = cpu});
    std::array hosts{PluginHost(PluginFormat::vst3), PluginHost(PluginFormat::lv2)};
    for (PluginHost& host : hosts) {
        host.restore(state);
        host.prepare(format, Pace::offline); // On the live plan, but flat out with nothing dropped.
    }

    BareLv2 bare(state, blockFrames);

    const Buffer input = noiseBuffer(2, 1 << 19, 2);
    Buffer expected(2, input.frames());
    Buffer output(2, input.frames());
    std::vector<double> costs;
    std::array<std::vector<double>, 4> ratios;
    for (int round = 0; round < 31; ++round) {
        costs.push_back(
            cost(input, expected, blockFrames, [&](Channels io) { engine.process(io, io, Pace::offline); }));
        const auto measure = [&](std::size_t column, auto process) {
            ratios.at(column).push_back(cost(input, output, blockFrames, process) / costs.back());
            if (!(errorDb(output.view(), expected.view()) < accuracyDb))
                throw Error("the plugin's output is not the engine's");
        };
        measure(0, [&](Channels io) { instance.process(io, io, Pace::offline); });
        measure(1, [&](Channels io) { bare.process(io); });
        measure(2, [&](Channels io) { hosts[0].process(io); });
        measure(3, [&](Channels io) { hosts[1].process(io); });
    }
    const auto extra = [&](std::size_t column) { return 100 * (median(ratios.at(column)) - 1); };
    fmt::print("{}: engine {:.3f} % of a core; instance {:+.1f} %; built LV2 {:+.1f} %; "
               "with JUCE's host, VST3 {:+.1f} % and LV2 {:+.1f} %\n",
               name, 100 * median(costs), extra(0), extra(1), extra(2), extra(3));
}

/// Two instances play the same noise in real time. One is changed, and is heard to be once their outputs
/// part.
double secondsUntilHeard(const Bytes& state, Setting setting, float value) {
    constexpr std::size_t blockFrames = 128;
    constexpr std::size_t changeBlock = 150;
    std::array<Instance, 2> instances;
    for (Instance& instance : instances) {
        instance.restore(state);
        instance.prepare({.blockFrames = blockFrames});
        Buffer past = noiseBuffer(2, 200'000, 3);
        instance.process(past.view(), past.view(), Pace::offline);
    }
    std::array outputs{Buffer(2, blockFrames), Buffer(2, blockFrames)};
    const Clock::time_point start = Clock::now();
    for (std::size_t block = 0; block < 1000; ++block) {
        const auto due = std::chrono::duration<double>(static_cast<double>(block * blockFrames) / rateHz);
        std::this_thread::sleep_until(start + due);
        if (block == changeBlock)
            instances[0].set(setting, value);
        const Buffer input = noiseBuffer(2, blockFrames, block);
        for (std::size_t index = 0; index < 2; ++index)
            instances.at(index).process(input.view(), outputs.at(index).view(), Pace::live);
        if (instances[0].statistics().lateCalls + instances[1].statistics().lateCalls > 0)
            return NAN;
        if (errorDb(outputs[0].view(), outputs[1].view()) > -80)
            return static_cast<double>((block + 1 - changeBlock) * blockFrames) / rateHz;
    }
    throw Error("the change was never heard");
}

void timeChanges() {
    Buffer taps = noiseBuffer(2, 144'000, 4, 0.01F);
    for (std::size_t channel = 0; channel < 2; ++channel)
        for (std::size_t frame = 0; frame < taps.frames(); ++frame)
            taps[channel][frame] *= std::pow(0.99994F, static_cast<float>(frame));
    const Bytes state = neutralState(taps);
    using enum Setting;
    for (const auto& [setting, value] : {std::pair(start, 10.0F),
                                         {decay, 80},
                                         {highDamping, 50},
                                         {reverse, 1},
                                         {stretch, 73},
                                         {stretch, 197},
                                         {normalize, 1}}) {
        std::vector<double> times(7);
        std::ranges::generate(
            times, [&, which = setting, to = value] { return secondsUntilHeard(state, which, to); });
        const std::size_t late = std::erase_if(times, [](double seconds) { return std::isnan(seconds); });
        fmt::print("{} to {}: ", info(setting).id, formatSetting(setting, value));
        if (!times.empty())
            fmt::print("heard after {:.0f} ms, at worst {:.0f}; ", 1000 * median(times),
                       1000 * std::ranges::max(times));
        fmt::print("{} of 7 runs had a late block\n", late);
    }
}

} // namespace

int main() {
    try {
        compare("room", 2, 3, 128);
        compare("hall", 4, 10, 64);
        timeChanges();
    } catch (const Error& error) {
        fmt::print(stderr, "{}\n", error.what());
        return 1;
    }
}
