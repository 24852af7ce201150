#include "Effect/Contour.h"

#include "Core/RealTime.h"
#include "Dsp/Filter.h"
#include "Dsp/Levels.h"
#include "Response/Analysis.h"
#include "Response/Decay.h"
#include "Response/Spectrum.h"
#include "Response/Transform.h"

#include <array>

namespace longtail {
namespace {

constexpr double releaseSeconds = 0.01;
constexpr double inaudibleDb = 150; ///< Where a shortened decay has fallen this far, the response ends.

/// Rises from 0 to 1, with no corner, as `frame` goes from 0 to `frames`.
double rise(std::size_t frame, std::size_t frames) {
    if (frame >= frames)
        return 1;
    const double position = static_cast<double>(frame) / static_cast<double>(frames);
    return position * position * (3 - 2 * position);
}

double fades(const Contour& contour, std::size_t frame) {
    return rise(frame - std::min(frame, contour.onsetFrame), contour.attackFrames) *
           rise(contour.endFrame - frame, contour.releaseFrames);
}

/// How fast a path dies in one octave, if it decays as a room does.
std::optional<double> dbPerFrame(const Taps& path, double rateHz, double centreHz) {
    constexpr double highestHz = 14'000; // Above it, a high rate has only what the resampler left.
    const std::optional<double> seconds =
        rt60Seconds({path}, rateHz, std::min({centreHz, highestHz, rateHz / 3}));
    return seconds ? std::optional(60 / (*seconds * rateHz)) : std::nullopt;
}

void findDecay(Contour& contour, const Response& response, const Settings& settings) {
    const double rateHz = response.sampleRateHz();
    const Taps path = strongestPaths(response.paths(), 1).front().taps; // It speaks for the matrix.
    const std::size_t onset = earliestOnset(response.paths(), peak(*path));
    contour.onsetFrame = std::max(onset, contour.firstFrame);

    // What is no room is taken to fall by 60 dB from its onset to its last sound. The middle of a cabinet
    // dies within a tenth of a second, and says nothing of its bass.
    const double soundingFrames = static_cast<double>(sounding(*path).size()) - static_cast<double>(onset);
    const std::optional<double> middle = dbPerFrame(path, rateHz, 1000);
    const bool isRoom = middle && *middle < 60 / (0.1 * rateHz);
    const double own = isRoom ? *middle : 60 / std::max(soundingFrames, 1.0);
    contour.decayDbPerFrame = own * (100.0 / settings[Setting::decay] - 1);

    const auto damping = [&](Setting amount, double centreHz) {
        if (settings.isNeutral(amount))
            return 0.0;
        const double band =
            (isRoom ? dbPerFrame(path, rateHz, centreHz).value_or(own) : own) + contour.decayDbPerFrame;
        return band * (100 / (100.0 - settings[amount]) - 1);
    };
    contour.lowDbPerFrame = damping(Setting::lowDamping, settings[Setting::lowCrossover] / 2);
    contour.highDbPerFrame = damping(Setting::highDamping, settings[Setting::highCrossover] * 2);
}

/// A gain for each frame of the trimmed response, which falls steadily from the onset on.
std::vector<float> decayCurve(const Contour& contour, double dbPerFrame) {
    std::vector<float> curve(contour.endFrame - contour.firstFrame, 1);
    const double factor = dbToAmplitude(-dbPerFrame);
    double gain = 1;
    for (std::size_t index = contour.onsetFrame - contour.firstFrame; index < curve.size(); ++index) {
        curve[index] = static_cast<float>(gain);
        gain = gain > 1e-12 ? gain * factor : 0;
    }
    return curve;
}

/// One side of a crossover, and the curve that it is to follow.
class Band {
public:
    Band(Pass pass, double crossoverHz, double rateHz, std::vector<float> curve)
        : butterworth_{Filter(pass, crossoverHz, rateHz, 1.847759),
                       Filter(pass, crossoverHz, rateHz, 0.765367)},
          ringFrames_(static_cast<std::size_t>(8 * rateHz / crossoverHz)), curve_(std::move(curve)) {}

    /// Filtering forwards and then backwards shifts no phase, so taking the band from the whole leaves the
    /// rest. The slope is steep because any of the rest that leaks into the band would outlast it.
    void damp(std::span<float> taps) const {
        std::vector<float> band(taps.size() + ringFrames_);
        std::ranges::copy(taps, band.begin());
        filter(band.begin(), band.size());
        filter(band.rbegin(), band.size());
        for (std::size_t frame = 0; frame < taps.size(); ++frame)
            taps[frame] += (curve_[frame] - 1) * band[frame];
    }

private:
    template <typename Iterator>
    void filter(Iterator sample, std::size_t count) const {
        std::array<FilterState, 2> states;
        for (; count > 0; --count, ++sample)
            *sample = static_cast<float>(butterworth_[1](butterworth_[0](*sample, states[0]), states[1]));
    }

    std::array<Filter, 2> butterworth_;
    std::size_t ringFrames_;
    std::vector<float> curve_;
};

bool areNeutral(const Settings& settings, std::initializer_list<Setting> which) {
    return std::ranges::all_of(which, [&](Setting setting) { return settings.isNeutral(setting); });
}

bool keepsEnvelope(const Settings& settings) {
    return areNeutral(settings, {Setting::attack, Setting::decay, Setting::lowDamping, Setting::highDamping});
}

} // namespace

double Contour::gainAt(std::size_t frame) const {
    if (frame < firstFrame || frame >= endFrame)
        return 0;
    const auto decayed = static_cast<double>(frame - std::min(frame, onsetFrame));
    return fades(*this, frame) * dbToAmplitude(-decayDbPerFrame * decayed);
}

Contour findContour(const Response& response, const Settings& settings) {
    const std::size_t frames = response.frames();
    if (frames == 0)
        return {};
    const auto round = [](double value) { return static_cast<std::size_t>(std::llround(value)); };
    const auto frameAt = [&](float percent) { return round(percent / 100.0 * static_cast<double>(frames)); };

    // Trims that have crossed still keep what lies between them.
    Contour contour;
    contour.firstFrame =
        std::min(frameAt(std::min(settings[Setting::start], settings[Setting::end])), frames - 1);
    contour.endFrame =
        std::max(frameAt(std::max(settings[Setting::start], settings[Setting::end])), contour.firstFrame + 1);
    contour.onsetFrame = contour.firstFrame;
    contour.attackFrames = round(settings[Setting::attack] / 1000.0 * response.sampleRateHz());
    if (contour.endFrame < frames)
        contour.releaseFrames = std::min(round(releaseSeconds * response.sampleRateHz()),
                                         (contour.endFrame - contour.firstFrame) / 4);

    if (!keepsEnvelope(settings))
        findDecay(contour, response, settings);
    const double audibleFrames =
        static_cast<double>(contour.onsetFrame) + 1 + inaudibleDb / contour.decayDbPerFrame;
    if (audibleFrames < static_cast<double>(contour.endFrame))
        contour.endFrame = round(audibleFrames);
    return contour;
}

Response applyContour(const Response& response, const Settings& settings, std::size_t threads) {
    if (keepsEnvelope(settings) && areNeutral(settings, {Setting::start, Setting::end, Setting::reverse}))
        return response;

    const double rateHz = response.sampleRateHz();
    const Contour contour = findContour(response, settings);
    if (settings.isOn(Setting::reverse))
        requireRoomForTaps(static_cast<double>(distinctTaps(response.paths()).size() *
                                               (contour.endFrame - contour.firstFrame)));
    std::vector<float> envelope = decayCurve(contour, contour.decayDbPerFrame);
    for (std::size_t index = 0; index < envelope.size(); ++index)
        envelope[index] *= static_cast<float>(fades(contour, contour.firstFrame + index));
    std::vector<Band> bands;
    if (contour.lowDbPerFrame > 0)
        bands.emplace_back(Pass::low, settings[Setting::lowCrossover], rateHz,
                           decayCurve(contour, contour.lowDbPerFrame));
    if (contour.highDbPerFrame > 0)
        bands.emplace_back(Pass::high, settings[Setting::highCrossover], rateHz,
                           decayCurve(contour, contour.highDbPerFrame));

    return transformTaps(response, rateHz, threads, [&](std::span<const float> path) {
        const FlushDenormals flush;
        path = path.first(std::min(path.size(), contour.endFrame));
        path = path.subspan(std::min(path.size(), contour.firstFrame));
        std::vector<float> taps(path.begin(), path.end());
        for (const Band& band : bands)
            band.damp(taps);
        std::ranges::transform(taps, envelope, taps.begin(), std::multiplies{});
        if (settings.isOn(Setting::reverse)) {
            taps.resize(envelope.size()); // Paths of unequal length stay in step.
            std::ranges::reverse(taps);
        }
        return taps;
    });
}

} // namespace longtail
