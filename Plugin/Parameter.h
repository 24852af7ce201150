// A row of the settings table, as a host sees it.
#pragma once

#include "Editor/Juce.h"
#include "Instance/Instance.h"

namespace longtail {

/// It has no value of its own: it reads and writes the instance's.
class Parameter final : public juce::RangedAudioParameter {
public:
    Parameter(Instance& instance, Setting setting);

    /// Tells the host and other listeners of a value that came from a preset, undo or saved state.
    void announce();

    const juce::NormalisableRange<float>& getNormalisableRange() const override { return range_; }
    float getValue() const override;
    void setValue(float position) override;
    float getDefaultValue() const override;
    juce::String getText(float position, int longest) const override;
    float getValueForText(const juce::String& text) const override;
    int getNumSteps() const override;
    bool isDiscrete() const override { return row_.kind != SettingInfo::Kind::number; }
    bool isBoolean() const override { return row_.kind == SettingInfo::Kind::toggle; }

private:
    Instance& instance_;
    const SettingInfo& row_;
    juce::NormalisableRange<float> range_;
    std::atomic<float> announced_;
};

} // namespace longtail
