#include "Effect/Shaper.h"

#include "Core/Naming.h"
#include "Effect/Contour.h"
#include "Response/Resample.h"

namespace longtail {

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
        stretched_ = naming(stored_.name, [&] {
            return resample(arranged_->response, options_.sampleRateHz, options_.threads,
                            stretchPercent_ / 100.0);
        });
    }
    return {applyContour(*stretched_, settings, options_.threads), *stretched_, arranged_->layout,
            arranged_->appliedGainDb};
}

} // namespace longtail
