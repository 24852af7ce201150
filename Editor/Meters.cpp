#include "Editor/Meters.h"

#include "Dsp/Levels.h"

namespace longtail {
namespace {

constexpr float bottomDb = -60;
constexpr float fallDbPerTick = 30.0F / Model::ticksPerSecond;
constexpr float nameHeight = 18;
constexpr float lampHeight = 7;

float heightOf(float db, Box bars) {
    return juce::jmap(db, bottomDb, 0.0F, bars.getBottom(), bars.getY());
}

} // namespace

Meters::Meters(Model& model) : Watcher(model) {
    setTitle("Input and output levels");
    setTooltip("Peak levels, in dB. A red lamp means that a channel passed 0 dB; click to clear it.");
    setOpaque(true);
    model_.instance().takeLevels(); // Those from while the window was closed are stale.
}

void Meters::Side::follow(const std::vector<float>& peaks) {
    levelsDb.resize(peaks.size(), bottomDb);
    for (std::size_t channel = 0; channel < peaks.size(); ++channel) {
        const float db = std::max(real(amplitudeToDb(peaks[channel])), levelsDb[channel] - fallDbPerTick);
        levelsDb[channel] = std::clamp(db, bottomDb, 0.0F);
        clipped = clipped || peaks[channel] > 1;
    }
}

void Meters::tick() {
    const Levels levels = model_.instance().takeLevels();
    const std::array<Side, 2> before = sides_;
    sides_[0].follow(levels.inputs);
    sides_[1].follow(levels.outputs);
    if (sides_ != before)
        repaint();
}

void Meters::mouseDown(const juce::MouseEvent& /*event*/) {
    for (Side& side : sides_)
        side.clipped = false;
    repaint();
}

void Meters::Side::draw(juce::Graphics& g, Box box, const char* name) const {
    theme::write(g, name, box.removeFromBottom(nameHeight).expanded(4, 0), theme::regular(12.5F),
                 theme::muted, juce::Justification::centredBottom);
    g.setColour(clipped ? theme::alarm : theme::raised);
    g.fillRoundedRectangle(box.removeFromTop(lampHeight).withHeight(4), 2);
    g.setColour(theme::well);
    g.fillRoundedRectangle(box, 3);

    const Box bars = box.reduced(2);
    juce::ColourGradient heat = juce::ColourGradient::vertical(theme::amber, theme::violet, bars);
    heat.addColour(0.35, theme::rose);
    g.setGradientFill(heat);
    const float width = bars.getWidth() / real(levelsDb.size());
    for (std::size_t channel = 0; channel < levelsDb.size(); ++channel)
        g.fillRect(bars.withX(bars.getX() + real(channel) * width)
                       .withWidth(width)
                       .reduced(width > 6 ? 1 : 0, 0)
                       .withTop(heightOf(levelsDb[channel], bars)));
}

void Meters::paint(juce::Graphics& g) {
    g.fillAll(theme::panel);
    Box box = getLocalBounds().toFloat();
    const float width = std::floor((box.getWidth() - 36) / 2);
    sides_[0].draw(g, box.removeFromLeft(width), "In");
    sides_[1].draw(g, box.removeFromRight(width), "Out");
    const Box scale = box.withTrimmedTop(lampHeight).withTrimmedBottom(nameHeight).reduced(0, 2);
    for (int db = 0; real(db) > bottomDb; db -= scale.getHeight() > 90 ? 12 : 24)
        theme::write(g, toJuce(db < 0 ? "−" : "") + juce::String(-db),
                     scale.withHeight(12).withY(heightOf(real(db), scale) - 6), theme::regular(11.5F),
                     theme::faint, juce::Justification::centred);
}

} // namespace longtail
