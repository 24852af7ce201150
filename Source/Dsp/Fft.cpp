#include "Dsp/Fft.h"

#include "Core/Memory.h"

#include <fftw3.h>

#include <mutex>

namespace longtail {
namespace {

std::mutex plannerMutex;

fftwf_complex* pairs(float* data) {
    return reinterpret_cast<fftwf_complex*>(data);
}

} // namespace

struct Fft::Plans {
    fftwf_plan forward;
    fftwf_plan inverse;
};

Fft::Fft(std::size_t size) {
    FloatArray from(2 * size, FloatArray::Pages::onFirstUse);
    FloatArray to(2 * size, FloatArray::Pages::onFirstUse);
    const auto plan = [&](int sign) {
        // Measuring would be slow, and would make the bits depend on timing.
        return fftwf_plan_dft_1d(static_cast<int>(size), pairs(from.data()), pairs(to.data()), sign,
                                 FFTW_ESTIMATE | FFTW_DESTROY_INPUT);
    };
    const std::scoped_lock lock(plannerMutex);
    plans_ = std::make_unique<Plans>(Plans{plan(FFTW_FORWARD), plan(FFTW_BACKWARD)});
}

Fft::~Fft() {
    const std::scoped_lock lock(plannerMutex);
    fftwf_destroy_plan(plans_->forward);
    fftwf_destroy_plan(plans_->inverse);
}

void Fft::forward(float* from, float* to) const {
    fftwf_execute_dft(plans_->forward, pairs(from), pairs(to));
}

void Fft::inverse(float* from, float* to) const {
    fftwf_execute_dft(plans_->inverse, pairs(from), pairs(to));
}

} // namespace longtail
