#include "Editor/SpectrumView.h"

#include "Editor/Wording.h"

namespace longtail {
namespace {

constexpr float rangeDb = 85;

float yOf(double hertz, Box box) {
    return box.getBottom() - box.getHeight() * real(Spectra::positionOf(hertz));
}

void heading(juce::Graphics& g, const juce::String& text, Box box) {
    theme::write(g, text, box.withY(4).withHeight(20), theme::caption(), theme::muted);
}

} // namespace

Background::Job SpectrumView::measure(const ShapedResponse& shaped) {
    return [this, response = shaped.response] {
        return [this, spectra = spectraOf(response)] { store(spectra); };
    };
}

void SpectrumView::store(const Spectra& spectra) {
    spectra_ = spectra;
    juce::ColourGradient heat(theme::well, 0, 0, juce::Colour(0xfffff3d6), 1, 0, false);
    heat.addColour(0.22, juce::Colour(0xff221b52));
    heat.addColour(0.48, theme::violet.darker(0.45F));
    heat.addColour(0.7, theme::rose);
    heat.addColour(0.88, theme::amber);
    constexpr int rows = Spectra::rows;
    image_ = juce::Image(juce::Image::RGB, Spectra::columns, rows, false);
    const juce::Image::BitmapData pixels(image_, juce::Image::BitmapData::writeOnly);
    int index = 0;
    for (const float db : spectra.levelsDb) {
        pixels.setPixelColour(index / rows, rows - 1 - index % rows,
                              heat.getColourAtPosition(std::max(1 + db / rangeDb, 0.0F)));
        ++index;
    }

    juce::StringArray spoken;
    for (const OctaveDecay& octave : spectra.octaves)
        if (octave.rt60Seconds)
            spoken.add(juce::String(octave.centreHz) +
                       " Hz: " + toJuce(wording::duration(*octave.rt60Seconds)));
    setDescription(spoken.joinIntoString(", "));
}

void SpectrumView::draw(juce::Graphics& g) {
    Box plot = juce::BorderSize<float>(26, 50, 24, 12).subtractedFrom(getLocalBounds().toFloat());
    const float side = std::round(std::clamp(plot.getWidth() * 0.19F, 104.0F, 190.0F));
    const Box times = plot.removeFromRight(side + 14).withTrimmedLeft(14);
    const Box gain = plot.removeFromRight(std::round(side * 0.8F) + 14).withTrimmedLeft(14);

    g.setOpacity(1);
    g.drawImage(image_, plot);
    heading(g, "SPECTROGRAM", plot);
    drawTimeAxis(g, plot, spectra_.seconds);
    for (const int hertz : {63, 125, 250, 500, 1'000, 2'000, 4'000, 8'000, 16'000}) {
        const float y = std::round(yOf(hertz, plot));
        g.setColour(juce::Colours::white.withAlpha(0.05F));
        g.fillRect(plot.getX(), y, gain.getRight() - plot.getX(), 1.0F);
        label(g, hertz < 1000 ? juce::String(hertz) + " Hz" : juce::String(hertz / 1000) + " kHz",
              {0, y - 8, plot.getX() - 6, 16}, juce::Justification::centredRight);
    }
    drawGain(g, gain);
    drawDecayTimes(g, times);
}

void SpectrumView::drawGain(juce::Graphics& g, Box box) const {
    constexpr float spanDb = 42;
    const float topDb = 6 * std::ceil(std::ranges::max(spectra_.gainDb) / 6);
    juce::Path curve;
    curve.startNewSubPath(box.getBottomLeft());
    float row = 0.5F;
    for (const float db : spectra_.gainDb)
        curve.lineTo(
            box.getRelativePoint(std::max(1 + (db - topDb) / spanDb, 0.0F), 1 - row++ / Spectra::rows));
    curve.lineTo(box.getTopLeft());
    g.setColour(theme::teal);
    g.strokePath(curve, {1.3F, juce::PathStrokeType::curved});
    curve.closeSubPath();
    g.setColour(theme::teal.withAlpha(0.16F));
    g.fillPath(curve);

    heading(g, "GAIN", box);
    const auto text = [](float db) { return juce::String(juce::roundToInt(db)).replace("-", toJuce("−")); };
    const Box foot = box.withY(box.getBottom() + 3).withHeight(16);
    label(g, text(topDb - spanDb), foot, juce::Justification::centredLeft);
    label(g, text(topDb) + " dB", foot, juce::Justification::centredRight);
}

void SpectrumView::drawDecayTimes(juce::Graphics& g, Box box) const {
    heading(g, "RT60", box);
    double longest = 0;
    for (const OctaveDecay& octave : spectra_.octaves)
        longest = std::max(longest, octave.rt60Seconds.value_or(0));
    constexpr float textWidth = 50;
    const float room = box.getWidth() - textWidth;
    const float thickness = std::min(box.getHeight() / 22, 12.0F);
    for (const OctaveDecay& octave : spectra_.octaves) {
        Box row = box.withHeight(16).withY(yOf(octave.centreHz, box) - 8);
        if (!octave.rt60Seconds) {
            label(g, "no clear decay", row, juce::Justification::centredLeft);
            continue;
        }
        const Box bar = row.removeFromLeft(std::max(room * real(*octave.rt60Seconds / longest), 3.0F));
        g.setGradientFill(theme::tail(box.getX(), box.getX() + room));
        g.fillRoundedRectangle(bar.withSizeKeepingCentre(bar.getWidth(), thickness), 2.5F);
        theme::write(g, toJuce(wording::duration(*octave.rt60Seconds)), row.withTrimmedLeft(6),
                     theme::regular(12.5F), theme::text);
    }
}

} // namespace longtail
