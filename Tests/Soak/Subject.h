// What the soak puts through storms: a convolver or a plugin instance, with the host around it.
#pragma once

#include "Support/Rig.h"

#include <atomic>

namespace longtail::test {

class Scratch;

/// What has happened so far, to show that the storms bite.
struct Tally {
    std::atomic<std::size_t> recoveries = 0;
    std::atomic<std::size_t> afterLateness = 0; ///< Those of a subject that had dropped output.
    std::atomic<std::size_t> onDevice = 0;
    std::atomic<std::size_t> afterDeviceLoss = 0;
    std::atomic<std::size_t> offlineJobs = 0;
    std::atomic<std::size_t> offlineRescues = 0; ///< Jobs that lost their device on the way.
};

template <typename Value, std::size_t count>
Value oneOf(Random& random, const std::array<Value, count>& values) {
    return values[random() % count];
}

inline bool oneIn(Random& random, std::size_t times) {
    return random() % times == 0;
}

void pauseUpTo(Random& random, std::size_t microseconds);

/// The error beside the level that the response gives to `noise`. The output's own level would not do: in a
/// short stretch it may be next to nothing.
double errorAtFullLevelDb(ConstChannels output, const Exact& expected, const Response& response);

/// Whatever is wrong is thrown.
class Subject {
public:
    virtual ~Subject() = default;

    /// Plays as a rough host would, while another thread makes changes.
    void storm(std::uint64_t seed);

    /// With the machine well again, plays on without a reset, and must be exact.
    void recover(std::uint64_t seed, Tally& tally);

    /// Plays noise, in calls no longer than announced, and lets the background keep up. Gives the output.
    Buffer playCalmly(Random& random, std::size_t frames);

    /// Goes to a state that is the same every time, in which memory can be compared.
    virtual void rest() = 0;

protected:
    static constexpr std::size_t longestResponse = 70'000;
    static constexpr std::array ratesHz{8'000.0, 44'100.0, 48'000.0, 96'000.0};

    struct Format {
        std::size_t inputs, outputs, blockFrames;
    };

    /// What is to be heard from `afterFrames` on.
    struct Promise {
        Response response;
        std::size_t latencyFrames, afterFrames;
    };

private:
    virtual Format format() const = 0;
    virtual void process(ConstChannels input, Channels output, Pace pace) = 0;
    virtual void reset() = 0;
    virtual void settle() = 0;
    virtual Statistics statistics() const = 0;
    virtual Placement placement() const = 0;

    /// The audio thread, between calls.
    virtual void interrupt(Random& random) = 0;
    /// The other thread. The last change must leave `promise` something to go by.
    virtual void change(Random& random, bool last) = 0;
    virtual Promise promise() = 0;

    void playRoughly(Random& random);
    Buffer play(const Buffer& input, const Host& host, const std::function<void(std::size_t)>& afterCall);

    Buffer recent_; ///< The input that may still ring.
};

std::unique_ptr<Subject> makeConvolverSubject(std::uint64_t seed, std::shared_ptr<Environment> environment);

/// Writes the responses that instances load.
void writeResponses(const Scratch& folder, std::uint64_t seed);
std::unique_ptr<Subject> makeInstanceSubject(const Scratch& folder, std::shared_ptr<Environment> environment);

} // namespace longtail::test
