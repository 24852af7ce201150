#include "Plugin/Parameter.h"

namespace longtail {
namespace {

constexpr int firstRelease = 1; ///< AU orders parameters by the release that brought them.

juce::NormalisableRange<float> rangeOf(const SettingInfo& row) {
    juce::NormalisableRange<float> range(row.lowest, row.highest, row.step);
    range.setSkewForCentre(row.centre);
    return range;
}

} // namespace

Parameter::Parameter(Instance& instance, Setting setting)
    : RangedAudioParameter({toJuce(info(setting).id), firstRelease}, toJuce(info(setting).name)),
      instance_(instance), row_(info(setting)), range_(rangeOf(row_)), announced_(instance.get(setting)) {}

void Parameter::announce() {
    const float value = instance_.get(row_.setting);
    if (announced_.exchange(value) != value)
        sendValueChangedMessageToListeners(range_.convertTo0to1(value));
}

float Parameter::getValue() const {
    return range_.convertTo0to1(instance_.get(row_.setting));
}

void Parameter::setValue(float position) {
    // Hosts hand positions back, and that must not round a value that was typed or saved.
    if (std::abs(position - getValue()) < 1e-6F)
        return;
    instance_.set(row_.setting, roundToStep(row_.setting, range_.convertFrom0to1(position)));
    announced_ = instance_.get(row_.setting);
}

float Parameter::getDefaultValue() const {
    return range_.convertTo0to1(row_.neutral);
}

juce::String Parameter::getText(float position, int longest) const {
    const juce::String text = toJuce(formatSetting(row_.setting, range_.convertFrom0to1(position)));
    return longest > 0 ? text.substring(0, longest) : text;
}

float Parameter::getValueForText(const juce::String& text) const {
    try {
        return range_.convertTo0to1(parseSetting(row_.setting, text.toStdString()));
    } catch (const Error&) {
        return getValue(); // A host has no way to show why.
    }
}

int Parameter::getNumSteps() const {
    return isDiscrete() ? static_cast<int>(row_.choices.size())
                        : juce::AudioProcessor::getDefaultNumParameterSteps();
}

} // namespace longtail
