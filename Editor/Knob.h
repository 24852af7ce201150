// The controls of single settings. Their names, help, ranges and units come from the settings table.
#pragma once

#include "Editor/Chip.h"
#include "Editor/Model.h"

namespace longtail {

/// A number: its label, a dial, and the value, which can be typed over.
class Knob final : public juce::Slider, private Model::Watcher {
public:
    Knob(Model& model, Setting setting, juce::String label, juce::Colour accent);

    void update() override;
    void paint(juce::Graphics& g) override;
    void resized() override;
    bool keyPressed(const juce::KeyPress& key) override;
    void mouseDown(const juce::MouseEvent& event) override;
    void mouseDrag(const juce::MouseEvent& event) override;
    void mouseUp(const juce::MouseEvent& event) override;
    void mouseDoubleClick(const juce::MouseEvent& event) override;
    void mouseWheelMove(const juce::MouseEvent& event, const juce::MouseWheelDetails& wheel) override;
    juce::String getTextFromValue(double value) override;
    double getValueFromText(const juce::String& text) override;

private:
    void valueChanged() override;
    void focusGained(FocusChangeType cause) override;
    void focusLost(FocusChangeType cause) override;
    void moveTo(double position);
    void nudge(double distance);
    void type(const juce::String& start);
    float parse(const juce::String& text);

    const SettingInfo& row_;
    juce::String label_;
    juce::Colour accent_;
    juce::Label value_;
    bool matters_ = true;
    double dragPosition_ = 0;
    juce::Point<float> dragPoint_;
};

/// A toggle, or a menu of choices.
class SettingChip final : public Chip, private Model::Watcher {
public:
    SettingChip(Model& model, Setting setting, juce::String label, Style style);

    void update() override;

    /// The choices, for a menu of another chip.
    static juce::PopupMenu menuFor(Model& model, Setting setting);

private:
    const SettingInfo& row_;
    juce::String label_;
};

} // namespace longtail
