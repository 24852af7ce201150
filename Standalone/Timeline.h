// The recording's picture, with the place that is playing. Click, drag or use the arrow keys to seek.
#pragma once

#include "Editor/Theme.h"
#include "Standalone/Deck.h"

namespace longtail {

class Timeline final : public juce::Slider {
public:
    explicit Timeline(Deck& deck);

    /// Repaints only when something has visibly moved.
    void follow(const Deck::State& state);

    void paint(juce::Graphics& g) override;
    bool keyPressed(const juce::KeyPress& key) override;
    void mouseDown(const juce::MouseEvent& event) override;
    void mouseDrag(const juce::MouseEvent& event) override;
    void mouseUp(const juce::MouseEvent& /*event*/) override {}
    juce::String getTextFromValue(double value) override;

private:
    void valueChanged() override { deck_.seek(getValue()); }
    Box wave() const;

    Deck& deck_;
    std::shared_ptr<const Recording> recording_;
    juce::String name_;
};

} // namespace longtail
