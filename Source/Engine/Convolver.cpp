#include "Engine/Convolver.h"

#include "Core/RealTime.h"
#include "Engine/Player.h"

#include <algorithm>
#include <chrono>

namespace longtail {
namespace {

/// Written by the audio thread alone, and read by any.
class Meter {
public:
    void note(double callSeconds, double audioSeconds, Voice::Missed missed) {
        constexpr double averagingSeconds = 0.5;
        const double span = std::max(averagingSeconds, audioSeconds);
        load_.store(load_.load(relaxed) * (1 - audioSeconds / span) + callSeconds / span, relaxed);
        worstCallSeconds_.store(std::max(worstCallSeconds_.load(relaxed), callSeconds), relaxed);
        if (missed.any) {
            latePieces_ += missed.pieces;
            ++lateCalls_;
        }
    }

    Statistics read() const { return {load_, worstCallSeconds_, latePieces_, lateCalls_}; }

private:
    static constexpr auto relaxed = std::memory_order_relaxed;
    std::atomic<double> load_ = 0;
    std::atomic<double> worstCallSeconds_ = 0;
    std::atomic<std::uint64_t> latePieces_ = 0;
    std::atomic<std::uint64_t> lateCalls_ = 0;
};

} // namespace

struct Convolver::State {
    State(Response response, const VoiceFactory& factory)
        : offline(factory.isOffline()), frameSeconds(1 / response.sampleRateHz()),
          preparer(Preparer::start(factory, std::move(response))), player(*preparer) {}

    bool offline;
    double frameSeconds;
    std::shared_ptr<Preparer> preparer;
    Player player;
    Meter meter;
};

Convolver::Convolver(Response response, const LiveOptions& options)
    : state_(std::make_unique<State>(std::move(response), VoiceFactory(options))) {}

Convolver::Convolver(Response response, const OfflineOptions& options)
    : state_(std::make_unique<State>(std::move(response), VoiceFactory(options))) {}

Convolver::~Convolver() = default;
Convolver::Convolver(Convolver&&) noexcept = default;
Convolver& Convolver::operator=(Convolver&&) noexcept = default;

void Convolver::process(ConstChannels input, Channels output, Pace pace) {
    assert(input.frames() == output.frames());
    const auto start = std::chrono::steady_clock::now();
    const FlushDenormals flush;
    const Voice::Missed missed =
        state_->player.process(input, output, state_->offline ? Pace::offline : pace);
    state_->meter.note(std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count(),
                       static_cast<double>(input.frames()) * state_->frameSeconds, missed);
}

void Convolver::reset() {
    state_->player.reset();
}

void Convolver::setResponse(Response response) {
    state_->preparer->request(std::move(response));
}

bool Convolver::settle(double timeoutSeconds) {
    return state_->preparer->settle(timeoutSeconds);
}

std::size_t Convolver::blockFrames() const {
    return state_->player.blockFrames();
}

Statistics Convolver::statistics() const {
    Statistics statistics = state_->meter.read();
    statistics.hostBytes = state_->preparer->hostBytes();
    statistics.deviceBytes = state_->preparer->deviceBytes();
    return statistics;
}

Placement Convolver::placement() const {
    return state_->preparer->placement();
}

Plan cpuPlan(const Response& response, const LiveOptions& options) {
    return VoiceFactory(options).order(response).cpuPlan;
}

Plan cpuPlan(const Response& response, const OfflineOptions& options) {
    return VoiceFactory(options).order(response).cpuPlan;
}

} // namespace longtail
