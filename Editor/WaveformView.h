// The response's level over time, with handles for its trim and envelope.
#pragma once

#include "Editor/View.h"

namespace longtail {

/// Positions run from 0 to 1 over the untrimmed response. Reversing mirrors the whole picture.
class WaveformView final : public View {
public:
    explicit WaveformView(Model& model) : View(model, "Waveform") {}

    /// Where the handle of `start`, `end`, `attack` or `decay` is.
    juce::Point<float> handle(Setting setting) const;

    void update() override;
    juce::String getTooltip() override;
    void mouseMove(const juce::MouseEvent& event) override;
    void mouseExit(const juce::MouseEvent& event) override;
    void mouseDown(const juce::MouseEvent& event) override;
    void mouseDrag(const juce::MouseEvent& event) override;
    void mouseUp(const juce::MouseEvent& event) override;
    void mouseDoubleClick(const juce::MouseEvent& event) override;

private:
    Background::Job measure(const ShapedResponse& shaped) override;
    void draw(juce::Graphics& g) override;
    void drawScale(juce::Graphics& g) const;
    void drawSound(juce::Graphics& g) const;
    void drawEnvelope(juce::Graphics& g) const;
    void drawHandle(juce::Graphics& g, Setting setting) const;

    Box plot() const;
    double seconds() const;
    float xOf(double position) const;
    double positionOf(std::size_t frame) const;
    float envelopeY(double position) const;

    /// A handle's position is `origin + scale * value`.
    struct Track {
        double origin = 0;
        double scale = 1;
    };
    Track trackOf(Setting setting) const;
    void point(std::optional<Setting> setting);

    Outline outline_{.wholeFrames = 1, .sampleRateHz = 1};
    Settings settings_;
    std::optional<Setting> pointed_;
    float grabOffset_ = 0;
};

} // namespace longtail
