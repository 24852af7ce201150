#include "Contender.h"

#include "Core/Error.h"

#include <zita-convolver.h>

#include <algorithm>
#include <bit>
#include <thread>

namespace longtail::bench {
namespace {

class Zita final : public Contender {
public:
    Zita(const Response& response, const Workload& work) {
        const auto count = [](std::size_t value) { return static_cast<std::uint32_t>(value); };
        const std::uint32_t block = count(work.blockFrames);
        const float density =
            static_cast<float>(work.paths()) / static_cast<float>(work.inputs * work.outputs);
        engine_.set_options(Convproc::OPT_FFTW_MEASURE | Convproc::OPT_VECTOR_MODE |
                            Convproc::OPT_LATE_CONTIN);
        if (engine_.configure(count(work.inputs), count(work.outputs), count(response.frames()), block, block,
                              Convproc::MAXPART, density) != 0)
            throw Error("zita-convolver refused the workload");
        for (const Path& path : response.paths())
            engine_.impdata_create(count(path.input), count(path.output), 1,
                                   const_cast<float*>(path.taps->data()), 0,
                                   static_cast<std::int32_t>(path.taps->size()));
        engine_.start_process(0, SCHED_OTHER);
        std::this_thread::sleep_for(
            std::chrono::milliseconds(30)); // Its threads must be running before it is called.
    }

    void process(ConstChannels input, Channels output, Pace pace) override {
        for (std::uint32_t channel = 0; channel < input.channels(); ++channel)
            std::ranges::copy(input[channel], engine_.inpdata(channel));
        lateCalls_ += (engine_.process(pace == Pace::offline) & Convproc::FL_LATE) != 0 ? 1U : 0U;
        for (std::uint32_t channel = 0; channel < output.channels(); ++channel)
            std::copy_n(engine_.outdata(channel), output.frames(), output[channel].begin());
    }

    std::uint64_t lateCalls() const override { return lateCalls_; }

private:
    Convproc engine_;
    std::uint64_t lateCalls_ = 0;
};

} // namespace

std::unique_ptr<Contender> makeZita(const Response& response, const Workload& work) {
    const bool fits = !work.ragged && std::has_single_bit(work.blockFrames) &&
                      work.blockFrames >= Convproc::MINPART && work.blockFrames <= Convproc::MAXPART &&
                      std::max(work.inputs, work.outputs) <= Convproc::MAXINP;
    return fits ? std::make_unique<Zita>(response, work) : nullptr;
}

} // namespace longtail::bench
