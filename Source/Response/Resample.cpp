// A resampler rings before a sudden start. Keeping that ringing would delay the response, and dropping it
// costs a cabinet up to 5 dB and buries its faint treble. So the cut is made on a whitened copy, which keeps
// its error in proportion at every frequency, and a minimum-phase filter, which adds no delay, takes out what
// is left.
#include "Response/Resample.h"

#include "Core/Error.h"
#include "Dsp/Levels.h"
#include "Response/Spectrum.h"
#include "Response/Transform.h"

#include <fmt/core.h>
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
    if (position <= 0 || position >= 1)
        return position <= 0 ? 1 : 0;
    return static_cast<float>(0.5 + 0.5 * std::cos(std::numbers::pi * position));
}

/// The causal filter with these logarithms of magnitude: folding the cepstrum onto positive time gives its
/// phase.
Spectrum minimumPhase(Fourier& fourier, const Spectrum& logMagnitude) {
    std::vector<float> cepstrum = fourier.inverse(logMagnitude);
    cepstrum.resize(fourier.size() / 2);
    std::for_each(cepstrum.begin() + 1, cepstrum.end(), [](float& value) { value *= 2; });
    Spectrum filter = fourier.forward(cepstrum);
    for (std::complex<float>& bin : filter)
        bin = std::polar(std::exp(bin.real()), bin.imag());
    return filter;
}

std::vector<float> filtered(Fourier& fourier, Spectrum signal, const Spectrum& filter) {
    std::ranges::transform(signal, filter, signal.begin(), std::multiplies());
    return fourier.inverse(signal);
}

/// What a minimum-phase filter must be fed to start with `output`. Dividing spectra would wrap its ringing
/// round.
std::vector<float> deconvolved(std::span<const float> output, const std::vector<float>& filter) {
    // Anything earlier is too faint to be worth the square of its length.
    constexpr std::size_t longest = 8192;
    const std::size_t first = output.size() - std::min(output.size(), longest);
    std::vector<double> rest(output.begin(), output.end());
    std::vector<float> input(output.size());
    for (std::size_t frame = first; frame < output.size(); ++frame) {
        input[frame] = static_cast<float>(rest[frame] / filter[0]);
        for (std::size_t lag = 1; frame + lag < output.size(); ++lag)
            rest[frame + lag] -= static_cast<double>(input[frame]) * filter[lag];
    }
    return input;
}

/// `whole` from `cut` on, with the magnitude that all of it has in the band that both rates share.
std::vector<float> cutKeepingMagnitude(std::span<const float> whole, std::size_t cut, double ratio,
                                       std::size_t points) {
    Fourier fourier(std::bit_ceil(points));
    // Relative to the mean level, as the square of a faint or a loud path is out of a float's range.
    const auto scale = static_cast<float>(1 / std::sqrt(energy(whole)));
    const auto logOf = [scale](std::complex<float> bin) {
        return 0.5F * std::log(std::norm(scale * bin) + 1e-12F);
    };
    const Spectrum wanted = fourier.forward(whole);

    const double nyquistBin = static_cast<double>(fourier.bins() - 1) * std::min(1.0, 1 / ratio);
    std::vector<float> inBand(fourier.bins());
    Spectrum logGain(fourier.bins());
    double meanLog = 0;
    for (std::size_t bin = 0; bin < inBand.size(); ++bin) {
        inBand[bin] = fall((static_cast<double>(bin) / nyquistBin - 0.905) / 0.045);
        logGain[bin] = inBand[bin] * logOf(wanted[bin]);
        meanLog += logGain[bin].real() / (0.9275 * nyquistBin);
    }
    for (std::size_t bin = 0; bin < inBand.size(); ++bin)
        logGain[bin] += (1 - inBand[bin]) * static_cast<float>(meanLog);
    const Spectrum colour = minimumPhase(fourier, logGain);

    std::vector<float> early = deconvolved(whole.first(cut), fourier.inverse(colour));
    early = filtered(fourier, fourier.forward(early), colour);
    std::vector<float> kept(whole.begin() + static_cast<std::ptrdiff_t>(cut), whole.end());
    addScaled(kept, std::span(early).subspan(cut, kept.size()), -1);

    const Spectrum actual = fourier.forward(kept);
    for (std::size_t bin = 0; bin < inBand.size(); ++bin)
        logGain[bin] = inBand[bin] * (logOf(wanted[bin]) - logOf(actual[bin]));
    kept = filtered(fourier, actual, minimumPhase(fourier, logGain));
    kept.resize(whole.size() - cut);
    return kept;
}

/// Takes the first `frames` out of `taps`, with a fade over the last `fadeFrames`.
std::vector<float> takeHead(std::vector<float>& taps, std::size_t frames, std::size_t fadeFrames) {
    std::vector<float> head(taps.begin(), taps.begin() + static_cast<std::ptrdiff_t>(frames));
    for (std::size_t step = 0; step < fadeFrames; ++step)
        head[frames - fadeFrames + step] *= fall(static_cast<double>(step) / static_cast<double>(fadeFrames));
    addScaled(taps, head, -1);
    return head;
}

/// Drops what follows `frames`, as far as that is too faint to matter.
void trimRinging(std::vector<float>& taps, std::size_t frames) {
    double allowance = 1e-12 * energy(taps);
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

    std::vector<float> head;
    constexpr double faintestEnergy = 1e-60;
    if (energy(std::span(result).first(start)) > std::max(1e-14 * energy(result), faintestEnergy)) {
        // A cabinet or a filter is corrected whole, and finely enough to keep its notches. Of a room, only
        // the start is touched by the cut.
        const std::size_t roomHead = start + std::max(static_cast<std::size_t>(toHz / 8), 8 * ring);
        const std::size_t length = start + sounding(taps).size() * frames / taps.size() + ring;
        const bool whole = length <= 5 * roomHead;
        head = takeHead(result, whole ? length : roomHead, whole ? 0 : 4 * ring);
        const std::size_t points =
            whole ? std::clamp<std::size_t>(1 << 17, 4 * length, 32 * length) : 4 * roomHead;
        head = cutKeepingMagnitude(head, start, ratio, points);
    }
    result.erase(result.begin(), result.begin() + static_cast<std::ptrdiff_t>(start));
    addScaled(result, head, 1);
    trimRinging(result, frames);
    return result;
}

Response resample(const Response& response, double toHz, std::size_t threads, double stretch) {
    if (response.sampleRateHz() == toHz && stretch == 1)
        return response;
    requireSampleRate(toHz);
    const double fromHz = response.sampleRateHz() / stretch;
    if (const double seconds = static_cast<double>(response.frames()) / fromHz; seconds > limits::pathSeconds)
        throw Error(fmt::format("stretched, it would last {:.1f} s, and the limit is {} s", seconds,
                                limits::pathSeconds));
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
