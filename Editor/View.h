// What the pictures of the response have in common.
#pragma once

#include "Editor/Model.h"
#include "Editor/Pictures.h"
#include "Editor/Theme.h"

namespace longtail {

/// Measures the response in the background: when it has changed, and only while the view is visible.
class View : public juce::Component, public juce::SettableTooltipClient, protected Model::Watcher {
public:
    View(Model& model, const juce::String& title);

    void update() override;
    bool isReady() const { return measured_; }

protected:
    /// The job reduces the response, and its finish stores the result.
    virtual Background::Job measure(const ShapedResponse& shaped) = 0;
    virtual void draw(juce::Graphics& g) = 0;

    static void label(juce::Graphics& g, const juce::String& text, Box box, juce::Justification place);

    /// Lines through the plot, and times beneath it.
    static void drawTimeAxis(juce::Graphics& g, Box plot, double seconds);

    /// A shape about the middle of the box, with one trace above and one below, which spans `rangeDb`.
    static juce::Path shapeOf(const Trace& upper, const Trace& lower, Box box, float rangeDb);

private:
    void paint(juce::Graphics& g) final;
    void visibilityChanged() override { update(); }

    std::optional<std::uint64_t> shapeCount_;
    bool measured_ = false;
    Background measuring_;
};

} // namespace longtail
