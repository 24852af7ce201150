// The settings, in groups.
#pragma once

#include "Editor/Knob.h"
#include "Editor/Meters.h"

namespace longtail {

/// A panel with a heading, a row of knobs, and perhaps a chip in its corner.
class ControlGroup final : public juce::Component {
public:
    ControlGroup(Model& model, const juce::String& heading, juce::Colour accent,
                 std::initializer_list<std::pair<Setting, const char*>> knobs,
                 std::optional<std::pair<Setting, const char*>> chip = {});

    int knobCount() const { return knobs_.size(); }
    void paint(juce::Graphics& g) override;
    void resized() override;

private:
    juce::Colour accent_;
    juce::OwnedArray<Knob> knobs_;
    std::optional<SettingChip> chip_;
};

/// The row of groups that shape the wet sound.
class Controls final : public juce::Component {
public:
    explicit Controls(Model& model);
    void resized() override;

private:
    std::array<ControlGroup, 4> groups_;
};

/// The meters, the mix and the gain.
class OutputPanel final : public juce::Component, private Model::Watcher {
public:
    explicit OutputPanel(Model& model);

    void update() override;
    void paint(juce::Graphics& g) override;
    void resized() override;

private:
    Meters meters_;
    Knob mix_;
    Knob gain_;
    Chip lock_{"Lock the mix", "Keeps the mix when a preset is loaded", icon::lock};
};

} // namespace longtail
