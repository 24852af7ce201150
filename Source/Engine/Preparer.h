// A convolver's background half. It makes voices, offers them to the audio thread, and frees them afterwards.
//
//     request ─▶ voice on the CPU ─▶ offered ─▶ playing ─▶ retired ─▶ freed
//         └────▶ voice on a device ──▲ once the CPU's plays        │
//                voice on the CPU ───┴─────── the device is in trouble
#pragma once

#include "Engine/VoiceFactory.h"

namespace longtail {

class Preparer final : public Errands::Charge, public std::enable_shared_from_this<Preparer> {
public:
    /// Returns with a voice playing. Throws Error if none can be made.
    static std::shared_ptr<Preparer> start(VoiceFactory factory, Response response);
    explicit Preparer(VoiceFactory factory) : factory_(std::move(factory)) {}

    // The audio thread. Wait-free.

    /// Takes the offered voice, if there is one. It must then be played, retired or put back.
    Voice* take() {
        return offered_.load(std::memory_order_relaxed) == nullptr ? nullptr : offered_.exchange(nullptr);
    }
    void putBack(Voice& voice);
    void notePlaying(Voice& voice);
    Voice& playing() const { return *playing_; }

    /// Whether a voice may be on its way.
    bool isBusy() const { return busy_; }
    /// The keeper has no timer: this has it look at the clock.
    void remind() const { factory_.environment().keeper.ring(); }
    std::size_t hostBytes() const { return hostBytes_; }
    std::size_t deviceBytes() const { return deviceBytes_; }

    // Any other thread, or the audio thread when it is offline.

    void request(Response response);
    /// Waits until every voice that is on its way has been offered. Gives up on a device that takes too long.
    void finishPreparing();
    bool settle(double timeoutSeconds);
    /// A voice on the CPU, to play at once in place of one whose device has failed.
    Voice& rescue(const Voice& troubled);
    Placement placement() const;

    /// The keeper.
    void attend() override;

private:
    using Lock = std::unique_lock<std::mutex>;
    using Order = std::shared_ptr<const VoiceFactory::Order>;

    enum class Step { none, begin, stopAwaiting, leaveDevice, offerCpuVoice, offerDeviceVoice };
    Step nextStep() const;
    void runSteps(Lock& lock);
    void begin();
    void askDevice();
    void answer(const Order& order, std::shared_ptr<Voice> voice, std::string reason);
    void doWithoutDevice(std::string reason);
    void leaveDevice(const Voice& troubled);
    void offer(Lock& lock, const std::shared_ptr<Voice>& voice);
    void freeRetired(Lock& lock);

    bool isPrepared() const { return !working_ && !awaitsDevice_ && nextStep() == Step::none; }

    mutable std::mutex mutex_;
    VoiceFactory factory_;
    Order requested_;
    Order order_;                        // The response that is wanted now.
    Order offeredOrder_;                 // That of the last voice offered.
    const Voice* newest_ = nullptr;      // The last voice offered for it, while that exists.
    std::shared_ptr<Voice> deviceVoice_; // Ready, and waiting for its turn.
    std::vector<std::shared_ptr<Voice>> voices_;
    bool working_ = false;
    bool awaitsDevice_ = false;
    double deviceDeadline_ = 0;
    bool needsCpuVoice_ = false;
    bool leftDevice_ = false; // For good: a device that failed once is not tried again.
    bool leftNewest_ = false;
    std::string reason_;

    std::atomic<Voice*> offered_ = nullptr;
    std::atomic<Voice*> playing_ = nullptr;
    std::atomic<bool> busy_ = false;
    std::atomic<std::size_t> hostBytes_ = 0;
    std::atomic<std::size_t> deviceBytes_ = 0;
};

} // namespace longtail
