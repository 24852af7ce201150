#include "Standalone/Studio.h"

#include "Editor/JucePaths.h"
#include "Files/OutputFile.h"

#include <iostream>

namespace longtail {
namespace {

constexpr const char* setupFile = "app.xml";
constexpr const char* stateFile = "state.bin"; ///< What a host would save of the plugin.
constexpr int savingIntervalMs = 10'000;
constexpr std::array sourceNames{"clap", "file", "input"};

juce::File userFile(const char* name) {
    return {pathText(userFolder() / name)};
}

void store(const char* name, std::span<const char> bytes) {
    try {
        std::filesystem::create_directories(userFolder());
        OutputFile output(userFolder() / name, Existing::replace);
        output.file().write(bytes);
        output.commit();
    } catch (const std::exception& error) {
        std::cerr << "longtail-app: the settings are not saved: " << error.what() << '\n';
    }
}

void save(Instance& instance, const std::string& setup) {
    store(setupFile, setup);
    const Bytes state = instance.save();
    store(stateFile, {reinterpret_cast<const char*>(state.data()), state.size()});
}

} // namespace

Studio::Studio() {
    if (juce::MemoryBlock state; userFile(stateFile).loadFileAsData(state))
        processor.instance().restore({static_cast<const std::byte*>(state.getData()), state.getSize()});
    const std::unique_ptr<juce::XmlElement> setup =
        juce::parseXMLIfTagMatches(userFile(setupFile), "Longtail");
    if (setup) {
        for (std::size_t index = 0; index < sourceNames.size(); ++index)
            if (setup->getStringAttribute("source") == sourceNames.at(index))
                deck.choose(static_cast<Deck::Source>(index));
        deck.looping = setup->getBoolAttribute("loop", true);
    }
    openDevice(setup ? setup->getChildByName("DEVICESETUP") : nullptr);
    devices.addAudioCallback(this);
    if (setup && juce::File(setup->getStringAttribute("recording")).existsAsFile())
        deck.open(toPath(setup->getStringAttribute("recording")));
    savedSettings_ = processor.instance().settings();
    savedSetup_ = setupText();
    startTimer(savingIntervalMs);
}

Studio::~Studio() {
    devices.removeAudioCallback(this);
    if (saving_.valid())
        saving_.wait();
    save(processor.instance(), setupText());
}

void Studio::openDevice(const juce::XmlElement* saved) {
    // A JACK server that is running holds the sound card, so it comes before ALSA.
    for (juce::AudioIODeviceType* type : devices.getAvailableDeviceTypes())
        if (!saved && type->getTypeName() == "JACK" && !type->getDeviceNames().isEmpty())
            devices.setCurrentAudioDeviceType("JACK", false);
    juce::String error = devices.initialise(2, 2, saved, true);
    if (devices.getCurrentAudioDevice() == nullptr)
        error = devices.initialise(0, 2, nullptr, true); // The input alone may be what failed.
    if (devices.getCurrentAudioDeviceType().isEmpty() && !devices.getAvailableDeviceTypes().isEmpty())
        devices.setCurrentAudioDeviceType(devices.getAvailableDeviceTypes()[0]->getTypeName(), false);
    openingError_ = error.trim().toStdString();
}

void Studio::findDevices() {
    for (juce::AudioIODeviceType* type : devices.getAvailableDeviceTypes())
        type->scanForDevices();
    if (devices.getCurrentAudioDevice() == nullptr)
        openDevice(nullptr);
}

std::string Studio::deviceTrouble() const {
    if (const std::optional<BusFormat> device = deck.state().device)
        return device->outputs > 0 ? "" : "The audio device has no output switched on";
    return "There is no audio device" + (openingError_.empty() ? "" : " (" + openingError_ + ")");
}

std::string Studio::setupText() const {
    const Deck::State state = deck.state();
    juce::XmlElement setup("Longtail");
    setup.setAttribute("version", 1);
    setup.setAttribute("source", sourceNames.at(static_cast<std::size_t>(state.source)));
    setup.setAttribute("loop", deck.looping ? 1 : 0);
    setup.setAttribute("recording", pathText(state.recording ? state.recording->path : state.reading));
    if (std::unique_ptr<juce::XmlElement> device = devices.createStateXml())
        setup.addChildElement(device.release());
    return setup.toString().toStdString();
}

/// So that a crash or a logout loses seconds at most.
void Studio::timerCallback() {
    if (saving_.valid() && saving_.wait_for(std::chrono::seconds(0)) != std::future_status::ready)
        return;
    const std::uint64_t editCount = processor.instance().editCount();
    const std::string setup = setupText();
    const Settings settings = processor.instance().settings(); // A drag counts as one edit, at its start.
    if (editCount == savedEditCount_ && settings == savedSettings_ && setup == savedSetup_)
        return;
    savedEditCount_ = editCount;
    savedSettings_ = settings;
    savedSetup_ = setup;
    saving_ = std::async(std::launch::async, [this, setup] { save(processor.instance(), setup); });
}

void Studio::audioDeviceAboutToStart(juce::AudioIODevice* device) {
    const auto count = [](const juce::BigInteger& channels) {
        return static_cast<std::size_t>(channels.countNumberOfSetBits());
    };
    deck.setDevice(BusFormat{
        .inputs = count(device->getActiveInputChannels()),
        .outputs = count(device->getActiveOutputChannels()),
        .sampleRateHz = device->getCurrentSampleRate(),
        .blockFrames = static_cast<std::size_t>(std::max(device->getCurrentBufferSizeSamples(), 1))});
}

void Studio::audioDeviceIOCallbackWithContext(const float* const* inputs, int inputCount,
                                              float* const* outputs, int outputCount, int frames,
                                              const juce::AudioIODeviceCallbackContext& /*context*/) {
    const auto size = [](int count) { return static_cast<std::size_t>(count); };
    deck.process({inputs, size(inputCount), size(frames)}, {outputs, size(outputCount), size(frames)});
}

} // namespace longtail
