#include "Standalone/Timeline.h"

#include "Editor/Model.h"
#include "Editor/Wording.h"

namespace longtail {
namespace {

constexpr float barPitch = 3;

} // namespace

Timeline::Timeline(Deck& deck) : Slider(LinearBar, NoTextBox), deck_(deck) {
    setTitle("Position in the recording");
    setRange(0, 1);
    setScrollWheelEnabled(false);
    setWantsKeyboardFocus(true);
}

void Timeline::follow(const Deck::State& state) {
    const juce::String name = !state.reading.empty()
                                  ? "Reading " + pathText(state.reading.filename()) + toJuce("…")
                              : state.recording ? pathText(state.recording->path.filename())
                                                : "Drop a recording here, or open one";
    if (name != name_ || state.recording != recording_) {
        name_ = name;
        recording_ = state.recording;
        setTooltip(recording_ ? pathText(recording_->path) + "\nClick or drag to seek" : "");
        repaint();
    }
    const double position = deck_.position();
    const auto barOf = [&](double share) { return juce::roundToInt(share * wave().getWidth() / barPitch); };
    if (barOf(position) != barOf(getValue()) || getTextFromValue(position) != getTextFromValue(getValue()))
        setValue(position, juce::dontSendNotification);
}

juce::String Timeline::getTextFromValue(double value) {
    const double seconds = recording_ ? recording_->seconds : 0;
    return toJuce(wording::clock(value * seconds) + " / " + wording::clock(std::ceil(seconds)));
}

Box Timeline::wave() const {
    return getLocalBounds()
        .toFloat()
        .withTrimmedLeft(std::round(std::min(real(getWidth()) * 0.4F, 170.0F)))
        .reduced(6, 3);
}

void Timeline::mouseDown(const juce::MouseEvent& event) {
    mouseDrag(event);
}

void Timeline::mouseDrag(const juce::MouseEvent& event) {
    if (event.mouseDownPosition.x >= wave().getX() - 6)
        deck_.seek((event.position.x - wave().getX()) / wave().getWidth());
}

bool Timeline::keyPressed(const juce::KeyPress& key) {
    if (key == juce::KeyPress::homeKey)
        deck_.seek(0);
    else if (key == juce::KeyPress::leftKey || key == juce::KeyPress::rightKey)
        deck_.seek(deck_.position() + (key == juce::KeyPress::leftKey ? -0.02 : 0.02));
    else
        return false;
    return true;
}

void Timeline::paint(juce::Graphics& g) {
    Box box = getLocalBounds().toFloat();
    g.setColour(theme::well);
    g.fillRoundedRectangle(box, 5);
    g.setColour(hasKeyboardFocus(false) ? theme::amber.withAlpha(0.6F) : theme::well);
    g.drawRoundedRectangle(box.reduced(0.5F), 5, 1);
    const juce::Font font = theme::regular(13);
    if (!recording_) {
        theme::write(g, name_, box.reduced(8, 0), font, theme::faint, juce::Justification::centred);
        return;
    }
    const Box bars = wave();
    box = box.withRight(bars.getX() - 4).withTrimmedLeft(8).reduced(0, 1);
    theme::write(g, theme::shortened(name_, font, box.getWidth()), box.withHeight(16), font, theme::text);
    theme::write(g, getTextFromValue(getValue()), box.withTrimmedTop(15), theme::regular(11.5F),
                 theme::faint);

    const std::vector<float>& peaks = recording_->peaks;
    const float top = peaks.empty() ? 0 : std::ranges::max(peaks);
    const auto count = static_cast<std::size_t>(bars.getWidth() / barPitch);
    for (std::size_t bar = 0; top > 0 && bar < count; ++bar) {
        const std::size_t first = bar * peaks.size() / count;
        const std::size_t width = std::max<std::size_t>((bar + 1) * peaks.size() / count - first, 1);
        const float level = std::ranges::max(std::span(peaks).subspan(first, width)) / top;
        const float height = std::max(level * bars.getHeight(), 1.0F);
        g.setColour(real(bar) + 0.5F < real(getValue()) * real(count) ? theme::amber
                                                                      : theme::faint.darker(0.4F));
        g.fillRect(bars.getX() + real(bar) * barPitch, bars.getCentreY() - height / 2, barPitch - 1, height);
    }
}

} // namespace longtail
