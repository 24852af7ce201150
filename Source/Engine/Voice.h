// A response made ready to play under one plan: its lanes, and the history that they read.
//
// A change of response, the handover to a device and the takeover by the CPU are all one voice fading into
// another. Each voice has a ring as long as it needs, and inherits the input so far from the one before.
#pragma once

#include "Engine/Convolver.h"
#include "Engine/Environment.h"

namespace longtail {

class Voice {
public:
    struct Parts {
        Response response;
        Plan plan;
        std::vector<std::shared_ptr<StageRunner>> runners; ///< One for each stage of the plan.
        std::size_t memoryFrames = 0;                      ///< How much input to keep.
        std::size_t threads = 1;
        std::shared_ptr<Environment> environment;
        bool offline = false;
        std::string deviceName;
        std::shared_ptr<WorkerPool> deviceThread;
    };
    explicit Voice(Parts parts);
    ~Voice();
    Voice(const Voice&) = delete;
    Voice& operator=(const Voice&) = delete;

    /// Not the audio thread, and before that knows of this voice. Primes the CPU's stages with what the
    /// leader has heard, and gives the lanes to their threads.
    void start(const std::function<const Voice*()>& leader);

    // The audio thread.

    History& history() { return *history_; }

    /// Whether it could be faded in at the newest input with nothing missing.
    bool isPrimed() const;

    void noteOnOffer(std::size_t frames) { framesOnOffer_ += frames; }
    double secondsOnOffer() const { return static_cast<double>(framesOnOffer_) / response().sampleRateHz(); }

    struct Missed {
        std::size_t pieces = 0; ///< Found missing for the first time.
        bool any = false;
    };

    /// Writes the output for the newest input. Stages that are due and that no worker is on are run here, as
    /// far as `spareSeconds` pays for them.
    Missed renderLive(Channels output, double& spareSeconds);

    /// Waits instead. False when the device has failed or stopped answering.
    bool renderOffline(Channels output);

    /// Whether a device can work on the caller's own audio, once the input so far ends with a whole block.
    bool takesLoans() const { return !lanes_.empty() && plan().stages.front().takesLoans; }

    /// Offline, in place of storing and rendering: input of any length, which does not share memory with the
    /// output. Returns the frames done, which are fewer if the device has failed or stopped answering.
    std::size_t renderOnLoan(ConstChannels input, Channels output);

    /// Lets the other threads at the input so far.
    void release();

    /// Tells the keeper that the device is of no use. The reason is a literal.
    void giveUpDevice(const char* reason);

    /// The audio thread is done with this voice, and the keeper may free it.
    void retire();

    // Any thread.

    bool isRetired() const { return retired_; }
    bool isSettled() const;
    /// Why the device should be given up, or nothing.
    std::string_view trouble() const;

    const History& history() const { return *history_; }
    const Response& response() const { return parts_.response; }
    std::size_t threads() const { return parts_.threads; }
    const Plan& plan() const { return parts_.plan; }
    const std::string& deviceName() const { return parts_.deviceName; }
    /// After this much silence it has nothing left to play or to hand on.
    std::size_t ringOutFrames() const { return parts_.memoryFrames + parts_.plan.latencyFrames; }
    std::size_t hostBytes() const;
    std::size_t deviceBytes() const;

private:
    WorkerPool& poolOf(const Lane& lane) const;
    void setRole(Lane::Role role);
    bool isWorthWaking(const Lane& lane) const;
    bool await(Lane& lane);
    void awaitDevice(const std::function<bool()>& moved);
    void noteDevice(bool late, std::size_t frames);

    Parts parts_;
    std::shared_ptr<History> history_;
    std::vector<std::shared_ptr<Lane>> lanes_;
    std::span<const std::shared_ptr<Lane>> pooledLanes_; // All but the caller's, which come first.
    Lane::Role role_ = Lane::Role::priming;
    double deviceDebtFrames_ = 0;
    std::size_t framesOnOffer_ = 0;
    std::atomic<const char*> trouble_ = nullptr;
    std::atomic<bool> retired_ = false;
};

} // namespace longtail
