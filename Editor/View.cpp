#include "Editor/View.h"

namespace longtail {

View::View(Model& model, const juce::String& title) : Watcher(model) {
    setTitle(title);
    setMouseClickGrabsKeyboardFocus(false);
}

void View::update() {
    const Status& status = model_.status();
    if (!isVisible() || std::exchange(shapeCount_, status.shapeCount) == status.shapeCount)
        return;
    if (!status.shaped) {
        repaint();
        return;
    }
    measuring_.run([this, job = measure(*status.shaped)] {
        return [this, store = job()] {
            store();
            measured_ = true;
            repaint();
        };
    });
}

void View::paint(juce::Graphics& g) {
    g.setColour(theme::well);
    g.fillRoundedRectangle(getLocalBounds().toFloat(), 6);
    if (measured_ && model_.status().shaped)
        draw(g);
}

void View::label(juce::Graphics& g, const juce::String& text, Box box, juce::Justification place) {
    theme::write(g, text, box, theme::regular(12), theme::faint, place);
}

void View::drawTimeAxis(juce::Graphics& g, Box plot, double seconds) {
    if (seconds <= 0)
        return;
    const double shortest = seconds * 64 / plot.getWidth();
    const double decade = std::pow(10.0, std::floor(std::log10(shortest)));
    const double step = decade * (shortest <= 2 * decade ? 2 : shortest <= 5 * decade ? 5 : 10);
    for (int index = 0; index * step <= seconds; ++index) {
        const float x = std::round(plot.getX() + plot.getWidth() * real(index * step / seconds));
        g.setColour(juce::Colours::white.withAlpha(0.05F));
        g.fillRect(x, plot.getY(), 1.0F, plot.getHeight());
        const bool brief = seconds < 1;
        const juce::String time = juce::String(index * step * (brief ? 1000 : 1)) + (brief ? " ms" : " s");
        if (x + 14 < plot.getRight())
            label(g, index == 0 ? "0" : time, {x - 32, plot.getBottom() + 3, 64, 16},
                  juce::Justification::centred);
    }
}

juce::Path View::shapeOf(const Trace& upper, const Trace& lower, Box box, float rangeDb) {
    const auto reach = [&](float db) {
        return std::clamp(1 + db / rangeDb, 0.0F, 1.0F) * box.getHeight() / 2;
    };
    const auto xOf = [&](std::size_t column) {
        return box.getX() + box.getWidth() * (real(column) + 0.5F) / real(upper.size());
    };
    juce::Path shape;
    shape.startNewSubPath(box.getX(), box.getCentreY());
    shape.lineTo(box.getX(), box.getCentreY() - reach(upper.front()));
    for (std::size_t column = 0; column < upper.size(); ++column)
        shape.lineTo(xOf(column), box.getCentreY() - reach(upper[column]));
    shape.lineTo(box.getRight(), box.getCentreY() - reach(upper.back()));
    shape.lineTo(box.getRight(), box.getCentreY() + reach(lower.back()));
    for (std::size_t column = lower.size(); column-- > 0;)
        shape.lineTo(xOf(column), box.getCentreY() + reach(lower[column]));
    shape.lineTo(box.getX(), box.getCentreY() + reach(lower.front()));
    shape.closeSubPath();
    return shape;
}

} // namespace longtail
