// All of the app that is not its window: the processor, the deck, the audio device, and their memory between
// runs.
#pragma once

#include "Plugin/Processor.h"
#include "Standalone/Deck.h"

#include <future>

namespace longtail {

class Studio final : private juce::AudioIODeviceCallback, private juce::Timer {
public:
    /// Opens the device, and comes back as the last run left it, but silent.
    Studio();
    ~Studio() override;

    /// Looks again, for a card or a server that has come since the start, and opens one if none is open.
    void findDevices();

    /// Why there is no sound, or nothing if there is a device.
    std::string deviceTrouble() const;

    Processor processor;
    Deck deck{processor.instance()};
    juce::AudioDeviceManager devices;

private:
    void audioDeviceAboutToStart(juce::AudioIODevice* device) override;
    void audioDeviceStopped() override { deck.setDevice({}); }
    void audioDeviceIOCallbackWithContext(const float* const* inputs, int inputCount, float* const* outputs,
                                          int outputCount, int frames,
                                          const juce::AudioIODeviceCallbackContext& context) override;
    void timerCallback() override;
    void openDevice(const juce::XmlElement* saved);
    std::string setupText() const;

    std::string openingError_;
    std::string savedSetup_;
    Settings savedSettings_;
    std::uint64_t savedEditCount_ = 0;
    std::future<void> saving_;
};

} // namespace longtail
