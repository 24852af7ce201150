// A resampler rings before a sudden start. Keeping that ringing would delay the response, and dropping it
// costs a cabinet up to 5 dB. So the ringing is dropped, and a minimum-phase filter, which adds no delay,
// gives back the magnitude that went with it.
#include "Response/Resample.h"

#include "Core/Error.h"
#include "Response/Levels.h"
#include "Response/Spectrum.h"
#include "Response/Transform.h"

#include <soxr.h>

#include <algorithm>
#include <bit>
#include <mutex>
#include <numbers>

namespace longtail {
namespace {

/// How long soxr's filter rings to either side, in periods of the lower rate.
constexpr double ringPeriods = 160;

/// A length of silence, at least `least` frames, that is also as nearly as can be whole frames once
/// resampled.
std::size_t alignedPadding(std::size_t least, double ratio) {
    const auto misfit = [&](std::size_t frames) {
        return std::abs(std::remainder(static_cast<double>(frames) * ratio, 1.0));
    };
    std::size_t best = least;
    for (std::size_t frames = least; frames < least + 4096 && misfit(best) > 1e-9; ++frames)
        if (misfit(frames) < misfit(best))
            best = frames;
    return best;
}

/// The first `frames` frames of the resampled signal, which has `padding` frames of silence before the taps.
std::vector<float> runSoxr(std::span<const float> taps, std::size_t padding, double ratio,
                           std::size_t frames) {
    soxr_io_spec_t io = soxr_io_spec(SOXR_FLOAT32_I, SOXR_FLOAT32_I);
    io.scale = 1 / ratio; // More taps a second would otherwise add up to more.
    const soxr_quality_spec_t quality = soxr_quality_spec(SOXR_VHQ, 0);
    const soxr_runtime_spec_t runtime = soxr_runtime_spec(1);
    soxr_error_t error = nullptr;
    static std::mutex designing; // soxr designs its filters in tables that the whole process shares.
    std::unique_lock lock(designing);
    const std::unique_ptr<soxr, void (*)(soxr_t)> resampler(
        soxr_create(1, ratio, 1, &error, &io, &quality, &runtime), soxr_delete);
    lock.unlock();

    std::vector<float> output(frames);
    std::size_t done = 0;
    const auto feed = [&](std::span<const float> input) {
        while (error == nullptr && !input.empty() && done < frames) {
            constexpr std::size_t cachedFrames = 8192;
            std::size_t used = 0;
            std::size_t made = 0;
            error = soxr_process(resampler.get(), input.data(), std::min(input.size(), cachedFrames), &used,
                                 &output[done], frames - done, &made);
            input = input.subspan(used);
            done += made;
        }
    };
    const std::vector<float> silence(padding);
    feed(silence);
    feed(taps);
    while (error == nullptr && done < frames)
        feed(silence);
    if (error != nullptr)
        throw Error(std::string("the response cannot be resampled: ") + error);
    return output;
}

/// Falls smoothly from 1 to 0 as `position` goes from 0 to 1.
float fall(double position) {
    return static_cast<float>(0.5 + 0.5 * std::cos(std::numbers::pi * std::clamp(position, 0.0, 1.0)));
}

/// `whole` from `cut` on, with the magnitude that all of it has in the band that both rates share.
std::vector<float> cutKeepingMagnitude(std::span<const float> whole, std::size_t cut, double ratio) {
    Fourier fourier(std::bit_ceil(4 * whole.size()));
    const Spectrum wanted = fourier.forward(whole);
    Spectrum actual = fourier.forward(whole.subspan(cut));

    const auto floor = static_cast<float>(1e-10 * energy(whole));
    const double nyquistBin = static_cast<double>(fourier.bins() - 1) * std::min(1.0, 1 / ratio);
    Spectrum logGain(fourier.bins());
    for (std::size_t bin = 0; bin < logGain.size(); ++bin)
        logGain[bin] = 0.5F * fall((static_cast<double>(bin) / nyquistBin - 0.905) / 0.045) *
                       std::log((std::norm(wanted[bin]) + floor) / (std::norm(actual[bin]) + floor));

    // Folding the cepstrum onto positive time gives the phase that makes this magnitude causal.
    std::vector<float> cepstrum = fourier.inverse(logGain);
    cepstrum.resize(fourier.size() / 2);
    std::for_each(cepstrum.begin() + 1, cepstrum.end(), [](float& value) { value *= 2; });
    const Spectrum logFilter = fourier.forward(cepstrum);
    for (std::size_t bin = 0; bin < actual.size(); ++bin)
        actual[bin] *= std::exp(logFilter[bin]);

    std::vector<float> corrected = fourier.inverse(actual);
    corrected.resize(fourier.size() / 2);
    return corrected;
}

/// Drops what follows `frames`, as far as that is too faint to matter.
void trimRinging(std::vector<float>& taps, std::size_t frames) {
    double allowance = 1e-10 * energy(taps);
    while (taps.size() > frames && (allowance -= energy({&taps.back(), 1})) >= 0)
        taps.pop_back();
}

} // namespace

std::vector<float> resample(std::span<const float> taps, double fromHz, double toHz) {
    if (fromHz == toHz || taps.empty())
        return {taps.begin(), taps.end()};
    const double ratio = toHz / fromHz;
    const auto frames = static_cast<std::size_t>(std::ceil(static_cast<double>(taps.size()) * toHz / fromHz));
    const auto ring = static_cast<std::size_t>(ringPeriods * std::max(1.0, ratio));
    const std::size_t padding =
        alignedPadding(static_cast<std::size_t>(static_cast<double>(ring) / ratio) + 1, ratio);
    const auto start = static_cast<std::size_t>(std::lround(static_cast<double>(padding) * ratio));
    std::vector<float> result = runSoxr(taps, padding, ratio, start + frames + ring);

    // Only the head is touched by the cut. It is faded out of the rest, corrected, and added back.
    const std::size_t fadeFrom = start + std::max(static_cast<std::size_t>(toHz / 4), 4 * ring);
    const std::size_t fadeFrames = 4 * ring;
    std::vector<float> head;
    if (energy(std::span(result).first(start)) > 1e-12 * energy(result)) {
        head.resize(std::min(result.size(), fadeFrom + fadeFrames));
        for (std::size_t frame = 0; frame < head.size(); ++frame) {
            const double position = (static_cast<double>(frame) - static_cast<double>(fadeFrom)) /
                                    static_cast<double>(fadeFrames);
            head[frame] = result[frame] * (position > 0 ? fall(position) : 1);
            result[frame] -= head[frame];
        }
        head = cutKeepingMagnitude(head, start, ratio);
    }
    result.erase(result.begin(), result.begin() + static_cast<std::ptrdiff_t>(start));
    addScaled(result, head, 1);
    trimRinging(result, frames);
    return result;
}

Response resample(const Response& response, double toHz, std::size_t threads) {
    const double fromHz = response.sampleRateHz();
    if (fromHz == toHz)
        return response;
    requireSampleRate(toHz);
    double taps = 0;
    for (const Taps& path : distinctTaps(response.paths()))
        taps += static_cast<double>(path->size()) * toHz / fromHz;
    requireRoomForTaps(taps);

    const auto longest = static_cast<std::size_t>(limits::pathSeconds * toHz);
    return transformTaps(response, toHz, threads, [&](std::span<const float> path) {
        std::vector<float> resampled = resample(path, fromHz, toHz);
        resampled.resize(std::min(resampled.size(), longest)); // Ringing does not take it past the limit.
        return resampled;
    });
}

} // namespace longtail
