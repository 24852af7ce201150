// The chore that brings the shaped response and the effect in line with the document, whatever has changed.
#include "Instance/Instance.h"

#include "Response/Layout.h"

namespace longtail {
namespace {

std::string sentences(std::initializer_list<std::string> parts) {
    std::string text;
    for (const std::string& part : parts)
        text += (text.empty() || part.empty() ? "" : " ") + part;
    return text;
}

} // namespace

std::shared_ptr<Shaper> Instance::Fitting::makeShaper() const {
    return std::make_shared<Shaper>(response->stored(), FitOptions{.inputs = format.inputs,
                                                                   .outputs = format.outputs,
                                                                   .sampleRateHz = format.sampleRateHz,
                                                                   .layout = source.layout,
                                                                   .channel = source.channel});
}

void Instance::refresh() {
    std::unique_lock lock(mutex_);
    const Document present = document();
    if (!present.response && request_ && !request_->byUser && !request_->isOverdue())
        return; // Its response is on the way.
    const Setup setup{status_.format, state_.device, latencyFrames_};
    const Fitting fitting{present.response, present.preset.response, setup.format.channelsAndRate()};
    const bool plays = prepared_;
    std::string absence;
    if (!refusedState_.empty())
        absence = refusal_;
    else if (!present.response && request_)
        absence = present.responseName + " is still being read.";
    else if (!present.response)
        absence = present.responseName +
                  " is missing or has changed. It was too large to save with the project, "
                  "so show Longtail where it is now.";
    auto [triedFitting, triedShaper] = std::exchange(tried_, {});
    lock.unlock();

    const bool reshapes = fitting != fitting_ || !present.preset.settings.shapesLike(shapedWith_);
    if (fitting != fitting_) {
        fitting_ = fitting;
        shaper_ = triedFitting == fitting ? triedShaper : nullptr;
        shaped_.reset();
        misfit_.clear();
    }
    if (reshapes)
        reshape(present.preset.settings);

    const bool fits = shaped_ && misfit_.empty();
    const std::string slotNotice =
        plays ? slot_.play(setup, fits ? std::optional(shaped_->response) : std::nullopt) : "";

    lock.lock();
    status_.shaped = shaped_;
    status_.shapeCount += reshapes ? 1 : 0;
    status_.playsResponse = plays ? slot_.hasResponse() : fits;
    status_.notice = sentences({absence, misfit_, shapingError_, slotNotice,
                                status_.playsResponse ? "" : "Meanwhile the dry signal passes."});
    lock.unlock();
    announce();
}

/// Settings that cannot be met leave the last shape playing.
void Instance::reshape(const Settings& settings) {
    shapedWith_ = settings;
    shapingError_.clear();
    if (!fitting_.response)
        return;
    const auto attempt = [&](std::string& failure) {
        try {
            shaped_ = shaper_->shape(settings);
        } catch (const std::exception& error) {
            failure = std::string(error.what()) + '.';
        }
    };
    if (shaped_) {
        attempt(shapingError_);
        return;
    }

    if (!shaper_ || !misfit_.empty())
        shaper_ = fitting_.makeShaper();
    misfit_.clear();
    attempt(misfit_);
    if (misfit_.empty())
        return;

    // There may still be something to show.
    Fitting natural = fitting_;
    natural.format.inputs = naturalInputs(fitting_.response->stored(), fitting_.source.layout);
    natural.format.outputs = 0;
    shaper_ = natural.makeShaper();
    std::string ignored;
    attempt(ignored);
}

} // namespace longtail
