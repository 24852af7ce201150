// The response by frequency: its spectrogram, its gain, and its reverberation time in each octave.
#pragma once

#include "Editor/View.h"

namespace longtail {

class SpectrumView final : public View {
public:
    explicit SpectrumView(Model& model) : View(model, "Spectrogram and reverberation times") {}

private:
    Background::Job measure(const ShapedResponse& shaped) override;
    void store(const Spectra& spectra);
    void draw(juce::Graphics& g) override;
    void drawGain(juce::Graphics& g, Box box) const;
    void drawDecayTimes(juce::Graphics& g, Box box) const;

    Spectra spectra_;
    juce::Image image_;
};

} // namespace longtail
