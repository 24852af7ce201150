#include "Plugin/Processor.h"

#include "Editor/Editor.h"

namespace longtail {
namespace {

bool isAmbisonic(const juce::AudioChannelSet& channels) {
    return channels.getAmbisonicOrder() > 0;
}

std::size_t toSize(int count) {
    return static_cast<std::size_t>(std::max(count, 0));
}

} // namespace

/// Carries an instance's news to the message thread. `juce::AsyncUpdater` would not do: on Linux the plugin
/// has a message thread of its own, so a host may delete the processor while that thread is inside it.
class Processor::Messenger : public std::enable_shared_from_this<Messenger> {
public:
    explicit Messenger(Processor& processor) : processor_(&processor) {}

    void post() {
        if (!posted_.exchange(true) &&
            !juce::MessageManager::callAsync([self = shared_from_this()] { self->deliver(); }))
            posted_ = false;
    }

    /// Waits for a delivery that has begun.
    void dismiss() {
        const std::scoped_lock lock(mutex_);
        processor_ = nullptr;
    }

private:
    void deliver() {
        const std::scoped_lock lock(mutex_);
        posted_ = false;
        if (processor_ == nullptr)
            return;
        processor_->tellHost();
        processor_->sendSynchronousChangeMessage();
    }

    std::recursive_mutex mutex_; ///< A listener may run a modal loop.
    Processor* processor_;
    std::atomic<bool> posted_ = false;
};

Processor::Processor()
    : AudioProcessor(BusesProperties()
                         .withInput("Input", juce::AudioChannelSet::stereo())
                         .withOutput("Output", juce::AudioChannelSet::stereo())),
      messenger_(std::make_shared<Messenger>(*this)),
      instance_(std::make_unique<Instance>([this] { messenger_->post(); })) {
    for (const SettingInfo& row : settingTable()) {
        auto parameter = std::make_unique<Parameter>(*instance_, row.setting);
        parameters_.at(static_cast<std::size_t>(row.setting)) = parameter.get();
        addParameter(parameter.release());
    }
}

Processor::~Processor() {
    messenger_->dismiss();
}

bool Processor::isBusesLayoutSupported(const BusesLayout& layouts) const {
    const juce::AudioChannelSet input = layouts.getMainInputChannelSet();
    const juce::AudioChannelSet output = layouts.getMainOutputChannelSet();
    // Ardour 7 asks for a mono bus and then passes two channels, which JUCE 7 answers with silence.
    const int fewest = juce::PluginHostType().isArdour() ? 2 : 1;
    if (std::min(input.size(), output.size()) < fewest ||
        toSize(std::max(input.size(), output.size())) > largestBusChannels)
        return false;
    // Speaker feeds would make no sense as the dry part of a sound field.
    return !isAmbisonic(output) || isAmbisonic(input) || input.size() == 1 || input.size() == output.size();
}

void Processor::prepareToPlay(double sampleRateHz, int blockFrames) {
    instance_->prepare({.inputs = toSize(getMainBusNumInputChannels()),
                        .outputs = toSize(getMainBusNumOutputChannels()),
                        .sampleRateHz = sampleRateHz,
                        .blockFrames = toSize(std::max(blockFrames, 1)),
                        .ambisonic = isAmbisonic(getChannelLayoutOfBus(false, 0))});
    setLatencySamples(static_cast<int>(instance_->latencyFrames()));
}

void Processor::processBlock(juce::AudioBuffer<float>& audio, juce::MidiBuffer& /*midi*/) {
    const std::size_t inputs = toSize(getTotalNumInputChannels());
    const std::size_t outputs = toSize(getTotalNumOutputChannels());
    const Channels all(audio.getArrayOfWritePointers(), toSize(audio.getNumChannels()),
                       toSize(audio.getNumSamples()));
    if (all.channels() < std::max(inputs, outputs))
        return;

    std::optional<double> tempoBpm;
    if (const juce::AudioPlayHead* head = getPlayHead(); head && instance_->get(Setting::predelaySync) != 0)
        if (const auto position = head->getPosition(); position && position->getBpm())
            tempoBpm = *position->getBpm();
    instance_->process(all.subset(0, inputs), all.subset(0, outputs),
                       isNonRealtime() ? Pace::offline : Pace::live, tempoBpm);
}

// VST3 turns programs into a parameter, which hosts set again as they open a project: that would replace the
// saved response.
int Processor::getNumPrograms() {
    return wrapperType == wrapperType_VST3 ? 1 : static_cast<int>(factoryPresets().size());
}

int Processor::getCurrentProgram() {
    const std::vector<Preset>& presets = factoryPresets();
    const auto index = std::ranges::find(presets, instance_->preset().name, &Preset::name) - presets.begin();
    return index < getNumPrograms() ? static_cast<int>(index) : 0;
}

void Processor::setCurrentProgram(int index) {
    if (getNumPrograms() == 1 || !juce::isPositiveAndBelow(index, getNumPrograms()))
        return;
    instance_->applyPreset(factoryPresets()[toSize(index)]);
    instance_->awaitLoading();
    instance_->awaitShaping();
    tellHost();
}

const juce::String Processor::getProgramName(int index) {
    if (getNumPrograms() == 1)
        return "Default";
    return juce::isPositiveAndBelow(index, getNumPrograms()) ? toJuce(factoryPresets()[toSize(index)].name)
                                                             : "";
}

void Processor::getStateInformation(juce::MemoryBlock& state) {
    const Bytes bytes = instance_->save();
    state.replaceAll(bytes.data(), bytes.size());
}

void Processor::setStateInformation(const void* data, int size) {
    instance_->restore({static_cast<const std::byte*>(data), toSize(size)});
    tellHost();
}

juce::AudioProcessorEditor* Processor::createEditor() {
    return new Editor(*this, *this);
}

void Processor::tellHost() {
    for (Parameter* parameter : parameters_)
        parameter->announce();
    setLatencySamples(static_cast<int>(instance_->latencyFrames()));
    if (const std::uint64_t count = instance_->editCount(); toldEditCount_.exchange(count) != count)
        updateHostDisplay(ChangeDetails().withNonParameterStateChanged(true));
}

} // namespace longtail
