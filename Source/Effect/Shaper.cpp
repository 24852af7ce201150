#include "Effect/Shaper.h"

#include "Core/Naming.h"
#include "Effect/Contour.h"
#include "Response/Resample.h"
#include "Response/Transform.h"

#include <fmt/core.h>

namespace longtail {
namespace {

/// To stretch is to take the response as recorded at another rate, so one resampling does both jobs.
Response stretch(const Response& response, double factor, const FitOptions& options) {
    if (factor == 1)
        return resample(response, options.sampleRateHz, options.threads);

    const double fromHz = response.sampleRateHz() / factor;
    if (const double seconds = static_cast<double>(response.frames()) / fromHz; seconds > limits::pathSeconds)
        throw Error(fmt::format("stretched, it would last {:.1f} s, and the limit is {} s", seconds,
                                limits::pathSeconds));
    double taps = 0;
    for (const Taps& path : distinctTaps(response.paths()))
        taps += static_cast<double>(path->size()) * options.sampleRateHz / fromHz;
    requireRoomForTaps(taps);
    return transformTaps(response, options.sampleRateHz, options.threads, [&](std::span<const float> path) {
        return resample(path, fromHz, options.sampleRateHz);
    });
}

} // namespace

Shaper::Shaper(StoredResponse stored, const FitOptions& options)
    : stored_(std::move(stored)), options_(options) {
    // A built-in room is stereo. One of its paths on every channel keeps a surround or Ambisonic image in
    // place.
    if (!stored_.builtin.empty() && options.inputs > 2 && options.layout == Layout::automatic &&
        !options.channel)
        options_.channel = 0;
}

ShapedResponse Shaper::shape(const Settings& settings) {
    const auto normalize = static_cast<Normalize>(static_cast<int>(settings[Setting::normalize]));
    if (!arranged_ || normalize != options_.normalize) {
        arranged_.reset();
        stretched_.reset();
        options_.normalize = normalize;
        arranged_ = arrange(stored_, options_);
    }
    if (!stretched_ || settings[Setting::stretch] != stretchPercent_) {
        stretched_.reset();
        stretchPercent_ = settings[Setting::stretch];
        stretched_ = naming(stored_.name,
                            [&] { return stretch(arranged_->response, stretchPercent_ / 100.0, options_); });
    }
    return {applyContour(*stretched_, settings, options_.threads), *stretched_, arranged_->layout,
            arranged_->appliedGainDb};
}

} // namespace longtail
