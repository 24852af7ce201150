#include "Standalone/Deck.h"

#include "Core/Machine.h"

#include <thread>

namespace longtail {
namespace {

std::optional<BusFormat> busFor(const Deck::State& state) {
    std::optional<BusFormat> bus = state.device;
    if (!bus || bus->outputs == 0)
        return std::nullopt;
    if (state.source == Deck::Source::file && state.recording)
        bus->inputs = state.recording->channels;
    else if (state.source != Deck::Source::input || bus->inputs == 0)
        bus->inputs = bus->outputs;
    return bus;
}

void add(std::span<const float> from, std::span<float> to, const Ramp& gain) {
    gain.forEach(from.size(), [&](std::size_t frame, float factor) { to[frame] += factor * from[frame]; });
}

} // namespace

Deck::Deck(Instance& instance)
    : instance_(instance), arranging_(Chore::Lane::loading, [this] { arrange(); }) {}

Deck::~Deck() {
    closing_ = true;
}

void Deck::setDevice(const std::optional<BusFormat>& device) {
    muted = true;
    const std::scoped_lock lock(mutex_);
    state_.device = device;
    arranging_.request();
}

void Deck::choose(Source source) {
    const std::scoped_lock lock(mutex_);
    if (std::exchange(state_.source, source) == source)
        return;
    muted = true;
    playing = false;
    arranging_.request();
}

void Deck::open(const std::filesystem::path& recording) {
    const std::scoped_lock lock(mutex_);
    state_.reading = recording;
    state_.error.clear();
    arranging_.request();
}

Deck::State Deck::state() const {
    const std::scoped_lock lock(mutex_);
    return state_;
}

double Deck::position() const {
    const double sought = sought_;
    return sought == nowhere ? position_.load() : sought;
}

void Deck::read(const std::filesystem::path& path, double sampleRateHz) {
    const auto wanted = [&] { return !closing_ && state().reading == path; };
    std::shared_ptr<const Recording> recording;
    std::string error;
    try {
        recording =
            std::make_shared<Recording>(readRecording(path, sampleRateHz, memoryLimitBytes() / 4, wanted));
    } catch (const std::exception& failure) {
        error = failure.what();
    }
    const std::scoped_lock lock(mutex_);
    if (state_.reading != path || (recording && recording->path != path))
        return;
    state_.reading.clear();
    state_.error = error;
    if (recording)
        state_.recording = recording;
}

void Deck::arrange() {
    std::unique_lock lock(mutex_);
    const double rateHz = state_.device ? state_.device->sampleRateHz : 0;
    if (state_.reading.empty() && state_.recording && rateHz > 0 && state_.recording->sampleRateHz != rateHz)
        state_.reading = state_.recording->path;
    const std::filesystem::path reading = state_.reading;
    lock.unlock();
    if (!reading.empty())
        read(reading, rateHz);

    State present = state();
    const std::optional<BusFormat> bus = busFor(present);
    const bool rebuilds = bus && bus != bus_;
    if (closing_ || (!rebuilds && present.recording == recording_))
        return;
    while (busy_.exchange(true))
        std::this_thread::yield();
    if (present.recording != recording_) {
        recording_.swap(present.recording); // The old one is freed after the audio has resumed.
        frame_ = 0;
        position_ = 0;
    }
    if (rebuilds) {
        bus_ = bus;
        feed_ = Buffer(bus->inputs, bus->blockFrames);
        clap_ = makeClap(bus->sampleRateHz);
        clapFrame_ = clap_.size();
        instance_.prepare(*bus);
    }
    busy_ = false;
}

void Deck::process(ConstChannels input, Channels output) {
    clear(output);
    if (busy_.exchange(true))
        return;
    const bool fits = bus_ && bus_->outputs == output.channels();
    for (std::size_t first = 0; fits && first < output.frames(); first += feed_.frames()) {
        const std::size_t frames = std::min(feed_.frames(), output.frames() - first);
        const Channels feed = feed_.view().slice(0, frames);
        clear(feed);
        addInput(input.slice(first, frames), feed);
        addClap(feed);
        addFile(feed);
        instance_.process(feed, output.slice(first, frames), Pace::live);
    }
    busy_ = false;
}

void Deck::addInput(ConstChannels input, Channels feed) {
    inputGain_.glideTo(muted ? 0 : 1);
    if (inputGain_.restsAt(0))
        return;
    for (std::size_t channel = 0; channel < std::min(input.channels(), feed.channels()); ++channel)
        add(input[channel], feed[channel], inputGain_);
    inputGain_.advance(feed.frames());
}

void Deck::addClap(Channels feed) {
    if (claps_.exchange(false))
        clapFrame_ = 0;
    const std::size_t frames = std::min(feed.frames(), clap_.size() - clapFrame_);
    for (std::size_t channel = 0; channel < feed.channels(); ++channel)
        add(std::span(clap_).subspan(clapFrame_, frames), feed[channel], Ramp(1, 1));
    clapFrame_ += frames;
}

/// Pausing and seeking fade, and so does resuming; from the file's start it plays as it is.
void Deck::addFile(Channels feed) {
    if (!recording_ || recording_->frames() == 0 || recording_->sampleRateHz != bus_->sampleRateHz)
        return;
    const std::size_t length = recording_->frames();
    if (const double share = fileGain_.restsAt(0) ? sought_.exchange(nowhere) : nowhere; share != nowhere)
        frame_ = std::min(static_cast<std::size_t>(share * static_cast<double>(length)), length - 1);
    const bool sounds = playing && sought_ == nowhere;
    if (sounds && frame_ == 0)
        fileGain_ = Ramp(1, fadeFrames);
    fileGain_.glideTo(sounds ? 1 : 0);

    for (std::size_t done = 0; done < feed.frames() && !fileGain_.restsAt(0);) {
        const std::size_t frames = std::min(feed.frames() - done, length - frame_);
        for (std::size_t channel = 0; channel < std::min(feed.channels(), recording_->channels); ++channel)
            add(std::span(recording_->samples[channel]).subspan(frame_, frames), feed[channel].subspan(done),
                fileGain_);
        fileGain_.advance(frames);
        done += frames;
        frame_ = (frame_ + frames) % length;
        if (frame_ == 0 && !looping) {
            playing = false;
            fileGain_ = Ramp(0, fadeFrames);
        }
    }
    position_ = static_cast<double>(frame_) / static_cast<double>(length);
}

} // namespace longtail
