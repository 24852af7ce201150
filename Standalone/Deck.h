// The app's audio, without JUCE: one of three sources, through an instance, to the device.
#pragma once

#include "Core/Buffer.h"
#include "Effect/Ramp.h"
#include "Instance/Instance.h"
#include "Standalone/Recording.h"

namespace longtail {

/// The instance's bus has the source's channels in and the device's out, so a recording sounds as it exports.
/// Unless it says otherwise, a method is for any thread but the audio thread, and returns at once.
class Deck {
public:
    enum class Source { clap, file, input };

    struct State {
        Source source = Source::clap;
        std::optional<BusFormat> device;
        std::shared_ptr<const Recording> recording;
        std::filesystem::path reading; ///< The recording that is on its way, if any.
        std::string error;             ///< Why the last one could not be read.

        bool operator==(const State&) const = default;
    };

    explicit Deck(Instance& instance);
    ~Deck();

    /// The device's channels, rate and block, or nothing once it has stopped. Mutes the input.
    void setDevice(const std::optional<BusFormat>& device);

    /// Mutes the input and stops the file.
    void choose(Source source);

    /// Reads it in the background. If that fails, the one before it stays.
    void open(const std::filesystem::path& recording);

    /// Waits until every request so far has been carried out.
    void finish() { arranging_.finish(); }

    State state() const;

    // Any thread. Wait-free.
    void clap() { claps_ = true; }
    void seek(double share) { sought_ = std::clamp(share, 0.0, 1.0); }
    double position() const;           ///< From 0 to 1.
    std::atomic<bool> playing = false; ///< Turns false at the end of the file.
    std::atomic<bool> looping = true;
    std::atomic<bool> muted = true;

    /// Audio thread. Wait-free. The output is silent while the bus is being changed.
    void process(ConstChannels input, Channels output);

private:
    void arrange();
    void read(const std::filesystem::path& path, double sampleRateHz);
    void addInput(ConstChannels input, Channels feed);
    void addClap(Channels feed);
    void addFile(Channels feed);

    static constexpr std::size_t fadeFrames = 256;
    static constexpr double nowhere = -1;

    Instance& instance_;
    mutable std::mutex mutex_;
    State state_;
    std::atomic<bool> closing_ = false;
    std::atomic<bool> claps_ = false;
    std::atomic<double> sought_ = nowhere;
    std::atomic<double> position_ = 0;

    // Whoever has set `busy_` has the rest. The audio thread never waits for it.
    std::atomic<bool> busy_ = false;
    std::optional<BusFormat> bus_;
    Buffer feed_;
    std::vector<float> clap_;
    std::size_t clapFrame_ = 0;
    std::shared_ptr<const Recording> recording_;
    std::size_t frame_ = 0;
    Ramp fileGain_{0, fadeFrames};
    Ramp inputGain_{0, fadeFrames};

    Chore arranging_; // Last, so that it stops first.
};

} // namespace longtail
