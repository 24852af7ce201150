#include "Gpu/FftPlan.h"

#include "Core/Memory.h"
#include "Dsp/Fft.h"

#include <clFFT.h>

#include <algorithm>
#include <clocale>
#include <cstdlib>
#include <iostream>
#include <locale>
#include <mutex>
#include <random>

namespace longtail::gpu {
namespace {

/// Two bakes at once trip an assertion in clFFT.
std::mutex planMutex;

/// Plans share their kernels, and with them the arguments.
std::mutex enqueueMutex;

void require(clfftStatus status, const char* call) {
    if (status != CLFFT_SUCCESS)
        throw cl::Error(status, call);
}

/// clFFT writes numbers into its kernels' source under the global locale, where a comma may be the decimal
/// point or group the thousands. While this lives that locale writes plain numbers, and nothing else changes.
class PlainNumbers {
public:
    PlainNumbers() {
        const auto& numbers = std::use_facet<std::numpunct<char>>(previous_);
        changed_ = numbers.decimal_point() != '.' || !numbers.grouping().empty();
        if (changed_) // A locale without a name leaves the C library's alone.
            std::locale::global(std::locale(previous_, new std::numpunct<char>));
    }
    ~PlainNumbers() {
        if (!changed_)
            return;
        const std::string cLocale = std::setlocale(LC_ALL, nullptr);
        std::locale::global(previous_);
        std::setlocale(LC_ALL, cLocale.c_str());
    }
    PlainNumbers(const PlainNumbers&) = delete;
    PlainNumbers& operator=(const PlainNumbers&) = delete;

private:
    std::locale previous_;
    bool changed_;
};

} // namespace

void FftPlan::setUpLibrary() {
    // clfftTeardown is never called: it would destroy the plans of other plugins in the host, and at exit it
    // could hang in the driver. clFFT complains of that as it is unloaded, between these two handlers.
    std::atexit([] { std::cerr.clear(); });
    clfftSetupData setup{};
    require(clfftInitSetupData(&setup), "clfftInitSetupData");
    require(clfftSetup(&setup), "clfftSetup");
    std::atexit([] { std::cerr.setstate(std::ios::failbit); });
}

FftPlan::Handle::~Handle() {
    const std::scoped_lock lock(planMutex);
    if (value != 0)
        clfftDestroyPlan(&value);
}

FftPlan::FftPlan(std::size_t leaves, Queue& queue, const cl::Buffer& scratch) {
    bake(leaves, queue);
    for (const Direction direction : {Direction::forward, Direction::inverse})
        check(leaves - 1, queue, scratch, direction);
}

void FftPlan::bake(std::size_t leaves, Queue& queue) {
    const std::scoped_lock lock(planMutex);
    const PlainNumbers plain;

    clfftPlanHandle& plan = handle_.value;
    require(clfftCreateDefaultPlan(&plan, queue.context()->handle()(), CLFFT_1D, &leafSize),
            "clfftCreateDefaultPlan");
    require(clfftSetPlanBatchSize(plan, leaves), "clfftSetPlanBatchSize");
    require(clfftSetPlanDistance(plan, leafSize, leafSize), "clfftSetPlanDistance");
    require(clfftSetPlanScale(plan, CLFFT_BACKWARD, 1), "clfftSetPlanScale");
    require(clfftBakePlan(plan, 1, &queue.commands(), nullptr, nullptr), "clfftBakePlan");
}

void FftPlan::enqueue(Queue& queue, cl::Buffer leaves, Direction direction) const {
    const bool forward = direction == Direction::forward;
    const std::scoped_lock lock(enqueueMutex);
    queue.enqueue(forward ? Activity::transform : Activity::inverse, [&](cl::Event* event) {
        require(clfftEnqueueTransform(handle_.value, forward ? CLFFT_FORWARD : CLFFT_BACKWARD, 1,
                                      &queue.commands(), 0, nullptr, event != nullptr ? &(*event)() : nullptr,
                                      &leaves(), nullptr, nullptr),
                "clfftEnqueueTransform");
    });
}

void FftPlan::check(std::size_t leaf, Queue& queue, const cl::Buffer& scratch, Direction direction) const {
    FloatArray input(2 * leafSize);
    FloatArray expected(2 * leafSize);
    FloatArray actual(2 * leafSize);
    std::minstd_rand random;
    std::ranges::generate(input.span(), [&] { return std::uniform_real_distribution<float>(-1, 1)(random); });

    queue.commands.enqueueWriteBuffer(scratch, CL_TRUE, leaf * input.bytes(), input.bytes(), input.data());
    enqueue(queue, scratch, direction);
    queue.commands.enqueueReadBuffer(scratch, CL_TRUE, leaf * actual.bytes(), actual.bytes(), actual.data());
    const Fft fft(leafSize);
    direction == Direction::forward ? fft.forward(input.data(), expected.data())
                                    : fft.inverse(input.data(), expected.data());

    double error = 0;
    double energy = 0;
    for (std::size_t index = 0; index < actual.size(); ++index) {
        const double right = expected.data()[index];
        error += (actual.data()[index] - right) * (actual.data()[index] - right);
        energy += right * right;
    }
    if (!(error <= 1e-12 * energy))
        throw Error("clFFT's transform is wrong on it");
}

} // namespace longtail::gpu
