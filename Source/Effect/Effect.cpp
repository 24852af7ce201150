#include "Effect/Effect.h"

#include "Core/RealTime.h"

#include <cmath>

namespace longtail {
namespace {

ChainFormat chainFormat(const Response& response, std::size_t blockFrames, std::size_t latencyFrames) {
    return {.inputs = response.inputs(),
            .outputs = response.outputs(),
            .sampleRateHz = response.sampleRateHz(),
            .blockFrames = std::max<std::size_t>(blockFrames, 1),
            .latencyFrames = latencyFrames};
}

std::optional<Chain> fixedChain(ChainFormat format, const Settings& settings) {
    const bool neutral = std::ranges::all_of(settingTable(), [&](const SettingInfo& row) {
        return row.role == SettingInfo::Role::shaping || row.setting == Setting::tempo ||
               settings.isNeutral(row.setting);
    });
    if (neutral)
        return std::nullopt;
    format.longestPredelayFrames = settings.predelayFrames(format.sampleRateHz);
    return Chain(format, settings);
}

Chain hostedChain(ChainFormat format, const Settings& settings, HostOptions host) {
    format.longestPredelayFrames =
        static_cast<std::size_t>(std::ceil(Settings::longestPredelaySeconds * format.sampleRateHz));
    format.ambisonic = host.ambisonic;
    return {format, settings};
}

} // namespace

Effect::Effect(const Response& response, const Settings& settings, const OfflineOptions& options)
    : convolver_(response, options),
      chain_(fixedChain(chainFormat(response, convolver_.blockFrames(), 0), settings)) {}

Effect::Effect(const Response& response, const Settings& settings, const LiveOptions& options)
    : convolver_(response, options),
      chain_(fixedChain(chainFormat(response, options.blockFrames, options.latencyFrames), settings)) {}

Effect::Effect(const Response& response, const Settings& settings, const LiveOptions& options,
               HostOptions host)
    : convolver_(response, options),
      chain_(hostedChain(chainFormat(response, options.blockFrames, options.latencyFrames), settings, host)) {
}

void Effect::process(ConstChannels input, Channels output, Pace pace) {
    if (!chain_) {
        convolver_.process(input, output, pace);
        return;
    }
    const FlushDenormals flush;
    const std::size_t blockFrames = chain_->format().blockFrames;
    for (std::size_t done = 0; done < input.frames(); done += blockFrames) {
        const std::size_t frames = std::min(blockFrames, input.frames() - done);
        const Channels block = output.slice(done, frames);
        convolver_.process(chain_->beforeEngine(input.slice(done, frames)), block, pace);
        chain_->afterEngine(block);
    }
}

void Effect::reset() {
    convolver_.reset();
    if (chain_)
        chain_->reset();
}

std::size_t tailFrames(std::size_t responseFrames, double sampleRateHz, const Settings& settings) {
    const double ringSeconds = Cut::ringSeconds(Setting::lowCut, settings, sampleRateHz) +
                               Cut::ringSeconds(Setting::highCut, settings, sampleRateHz);
    return std::max<std::size_t>(responseFrames, 1) - 1 + settings.predelayFrames(sampleRateHz) +
           static_cast<std::size_t>(std::ceil(ringSeconds * sampleRateHz));
}

} // namespace longtail
