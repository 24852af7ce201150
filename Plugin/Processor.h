// An instance, as JUCE's plugin formats and the app see it.
#pragma once

#include "Editor/Host.h"
#include "Plugin/Parameter.h"

namespace longtail {

class Processor final : public juce::AudioProcessor, public Host {
public:
    Processor();
    ~Processor() override;

    Parameter& parameter(Setting setting) const { return *parameters_.at(static_cast<std::size_t>(setting)); }

    Instance& instance() override { return *instance_; }
    void beginGesture(Setting setting) override { parameter(setting).beginChangeGesture(); }
    void announce(Setting setting) override { parameter(setting).announce(); }
    void endGesture(Setting setting) override { parameter(setting).endChangeGesture(); }

    /// JUCE sets it from an LV2 host's port before every block.
    bool ownsBypass() const override { return wrapperType == wrapperType_LV2; }

    const juce::String getName() const override { return "Longtail"; }
    bool acceptsMidi() const override { return false; }
    bool producesMidi() const override { return false; }
    bool isBusesLayoutSupported(const BusesLayout& layouts) const override;

    void prepareToPlay(double sampleRateHz, int blockFrames) override;
    void releaseResources() override {}
    void reset() override { instance_->reset(); }
    void processBlock(juce::AudioBuffer<float>& audio, juce::MidiBuffer& midi) override;
    using AudioProcessor::processBlock;
    double getTailLengthSeconds() const override { return instance_->tailSeconds(); }
    juce::AudioProcessorParameter* getBypassParameter() const override { return &parameter(Setting::bypass); }

    int getNumPrograms() override;
    int getCurrentProgram() override;
    void setCurrentProgram(int index) override;
    const juce::String getProgramName(int index) override;
    void changeProgramName(int /*index*/, const juce::String& /*name*/) override {}

    void getStateInformation(juce::MemoryBlock& state) override;
    void setStateInformation(const void* data, int size) override;

    bool hasEditor() const override { return true; }
    juce::AudioProcessorEditor* createEditor() override;

private:
    void tellHost();

    class Messenger;
    std::shared_ptr<Messenger> messenger_;
    std::unique_ptr<Instance> instance_;
    std::array<Parameter*, settingCount> parameters_{};
    std::atomic<std::uint64_t> toldEditCount_ = 0;
};

} // namespace longtail
