#include "Plugin/PluginHost.h"

#include "Core/SharedLibrary.h"
#include "Editor/Juce.h"

namespace longtail::test {
namespace {

/// JUCE's host takes the first LV2 that it finds, starting in `~/.lv2`. With a home of our own, that is the
/// bundle under test, and never one that is installed on this machine.
const std::filesystem::path home = [] {
    std::filesystem::path folder = binaryFolder().parent_path() / "installed";
    setenv("HOME", folder.c_str(), 1);
    return folder;
}();

/// Links the bundle into a folder that holds it alone, as a user's would, and returns that.
juce::File install(const std::string& extension) {
    const juce::File bundle(toJuce(toUtf8(binaryFolder() / ("Longtail" + extension))));
    const juce::File folder(toJuce(toUtf8(home / extension)));
    folder.createDirectory();
    bundle.createSymbolicLink(folder.getChildFile(bundle.getFileName()), true);
    return folder;
}

std::unique_ptr<juce::AudioPluginInstance> load(juce::AudioPluginFormat& format, const juce::File& folder) {
    for (const juce::String& identifier : format.searchPathsForPlugins({folder.getFullPathName()}, false)) {
        juce::OwnedArray<juce::PluginDescription> found;
        format.findAllTypesForFile(found, identifier);
        juce::String error;
        if (found.isEmpty() || found[0]->name != "Longtail")
            continue;
        if (auto plugin = format.createInstanceFromDescription(*found[0], 48'000, 512, error))
            return plugin;
        throw Error(error.toStdString());
    }
    throw Error("no host can find Longtail in " + folder.getFullPathName().toStdString());
}

} // namespace

struct PluginHost::State {
    juce::ScopedJuceInitialiser_GUI juce;
    std::unique_ptr<juce::AudioPluginFormat> format;
    std::unique_ptr<juce::AudioPluginInstance> plugin;
    bool isLv2 = false;
    juce::MidiBuffer midi;

    /// What the host would save: XML for VST3, Turtle for LV2.
    juce::String wrapped() const {
        juce::MemoryBlock block;
        plugin->getStateInformation(block);
        if (isLv2)
            return block.toString();
        return juce::AudioProcessor::getXmlFromBinary(block.getData(), static_cast<int>(block.getSize()))
            ->toString();
    }

    /// The plugin's part of that, in JUCE's base 64.
    juce::String encodedIn(const juce::String& text) const {
        if (!isLv2)
            return juce::parseXML(text)->getChildElementAllSubText("IComponent", {});
        return text.fromFirstOccurrenceOf("StateString", false, false)
            .fromFirstOccurrenceOf("\"", false, false)
            .upToFirstOccurrenceOf("\"", false, false);
    }
};

PluginHost::PluginHost(PluginFormat format) : state_(std::make_unique<State>()) {
    state_->isLv2 = format == PluginFormat::lv2;
    const juce::File folder = install(state_->isLv2 ? ".lv2" : ".vst3");
    if (state_->isLv2)
        state_->format = std::make_unique<juce::LV2PluginFormat>();
    else
        state_->format = std::make_unique<juce::VST3PluginFormat>();
    state_->plugin = load(*state_->format, folder);
}

PluginHost::~PluginHost() = default;

bool PluginHost::prepare(const BusFormat& format, Pace pace) {
    const auto channels = [&](std::size_t count) {
        if (format.ambisonic)
            return juce::AudioChannelSet::ambisonic(static_cast<int>(std::sqrt(count)) - 1);
        return count == 12 ? juce::AudioChannelSet::create7point1point4()
                           : juce::AudioChannelSet::canonicalChannelSet(static_cast<int>(count));
    };
    juce::AudioPluginInstance& plugin = *state_->plugin;
    plugin.releaseResources();
    if (!plugin.setBusesLayout({{channels(format.inputs)}, {channels(format.outputs)}}))
        return false;
    plugin.setNonRealtime(pace == Pace::offline);
    plugin.prepareToPlay(format.sampleRateHz, static_cast<int>(format.blockFrames));
    return true;
}

void PluginHost::restore(const Bytes& state) {
    const juce::String before = state_->wrapped();
    const juce::String after = before.replace(
        state_->encodedIn(before), juce::MemoryBlock(state.data(), state.size()).toBase64Encoding());
    juce::MemoryBlock block;
    if (state_->isLv2)
        block.append(after.toRawUTF8(), after.getNumBytesAsUTF8());
    else
        juce::AudioProcessor::copyXmlToBinary(*juce::parseXML(after), block);
    state_->plugin->setStateInformation(block.getData(), static_cast<int>(block.getSize()));
}

Bytes PluginHost::save() {
    juce::MemoryBlock block;
    block.fromBase64Encoding(state_->encodedIn(state_->wrapped()));
    const auto* bytes = static_cast<const std::byte*>(block.getData());
    return {bytes, bytes + block.getSize()};
}

void PluginHost::set(const std::string& parameterName, const std::string& text) {
    for (juce::AudioProcessorParameter* parameter : state_->plugin->getParameters())
        if (parameter->getName(100) == toJuce(parameterName))
            return parameter->setValueNotifyingHost(parameter->getValueForText(toJuce(text)));
    throw Error("there is no parameter named " + parameterName);
}

void PluginHost::process(Channels audio) {
    std::array<float*, largestBusChannels> pointers{};
    for (std::size_t channel = 0; channel < audio.channels(); ++channel)
        pointers.at(channel) = audio[channel].data();
    juce::AudioBuffer<float> buffer(pointers.data(), static_cast<int>(audio.channels()),
                                    static_cast<int>(audio.frames()));
    state_->plugin->processBlock(buffer, state_->midi);
}

std::size_t PluginHost::latencyFrames() const {
    return static_cast<std::size_t>(state_->plugin->getLatencySamples());
}

double PluginHost::tailSeconds() const {
    return state_->plugin->getTailLengthSeconds();
}

} // namespace longtail::test
