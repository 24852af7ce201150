#include "Editor/PathsView.h"

#include "Editor/Wording.h"

namespace longtail {
namespace {

constexpr float rangeDb = 70;

juce::String channelName(std::size_t channel, std::size_t channels) {
    return channels == 2 ? juce::String(channel == 0 ? "Left" : "Right") : juce::String(channel + 1);
}

} // namespace

Background::Job PathsView::measure(const ShapedResponse& shaped) {
    return [this, response = shaped.response] { return [this, grid = gridOf(response)] { grid_ = grid; }; };
}

Box PathsView::plot() const {
    return juce::BorderSize<float>(38, 58, 8, 8).subtractedFrom(getLocalBounds().toFloat());
}

Box PathsView::boxOf(std::size_t input, std::size_t output) const {
    const float width = 1 / real(grid_.outputs);
    const float height = 1 / real(grid_.inputs);
    const Box box = plot().getProportion(Box(real(output) * width, real(input) * height, width, height));
    return box.toNearestIntEdges().toFloat();
}

juce::String PathsView::getTooltip() {
    for (const PathGrid::Cell& cell : grid_.cells)
        if (boxOf(cell.input, cell.output).contains(getMouseXYRelative().toFloat()))
            return "Input " + juce::String(cell.input + 1) + " to output " + juce::String(cell.output + 1) +
                   toJuce(": " + wording::duration(cell.seconds) + ", peak " +
                          wording::decibels(cell.peakDb));
    return {};
}

void PathsView::drawNames(juce::Graphics& g) const {
    const Box all = plot();
    const auto every = [](float needed, float size) { return static_cast<std::size_t>(needed / size) + 1; };
    const std::size_t across = every(20, all.getWidth() / real(grid_.outputs));
    const std::size_t down = every(11, all.getHeight() / real(grid_.inputs));
    for (std::size_t output = 0; output < grid_.outputs; output += across)
        label(g, channelName(output, grid_.outputs),
              boxOf(0, output).withY(21).withHeight(16).expanded(12, 0), juce::Justification::centred);
    for (std::size_t input = 0; input < grid_.inputs; input += down)
        label(g, channelName(input, grid_.inputs),
              boxOf(input, 0).withX(0).withWidth(all.getX() - 6).expanded(0, 8),
              juce::Justification::centredRight);

    const auto centred = juce::Justification::centred;
    theme::write(g, "TO OUTPUT", all.withY(5).withHeight(16), theme::caption(), theme::muted, centred);
    const juce::Graphics::ScopedSaveState saved(g);
    const juce::Point<float> pivot(13, all.getCentreY());
    g.addTransform(juce::AffineTransform::rotation(-juce::MathConstants<float>::halfPi, pivot.x, pivot.y));
    theme::write(g, "FROM INPUT", Box(120, 16).withCentre(pivot), theme::caption(), theme::muted, centred);
}

void PathsView::draw(juce::Graphics& g) {
    drawNames(g);
    const Box first = boxOf(0, 0);
    const float size = std::min(first.getWidth(), first.getHeight());
    const float gap = size > 40 ? 2.0F : size > 6 ? 1.0F : 0.0F;
    g.setColour(theme::panel.withAlpha(0.6F));
    for (std::size_t input = 0; input < grid_.inputs; ++input)
        for (std::size_t output = 0; output < grid_.outputs; ++output)
            g.fillRect(boxOf(input, output).reduced(gap));

    for (const PathGrid::Cell& cell : grid_.cells) {
        const Box box = boxOf(cell.input, cell.output).reduced(gap);
        if (!g.clipRegionIntersects(box.toNearestInt()))
            continue;
        const float strength = std::clamp(1 + cell.peakDb / 36, 0.0F, 1.0F);
        if (size < 9) { // Too small for a shape: the colour alone tells the level.
            g.setColour(theme::violet.darker().interpolatedWith(theme::amber, strength));
            g.fillRect(box);
            continue;
        }
        g.setColour(theme::panel.interpolatedWith(theme::raised, strength));
        g.fillRect(box);
        g.setGradientFill(theme::tail(box.getX(), box.getRight()));
        g.setOpacity(0.4F + 0.6F * strength);
        g.fillPath(shapeOf(cell.trace, cell.trace, box.reduced(size > 40 ? 8 : 1), rangeDb));
        if (size > 70)
            label(g, toJuce("peak " + wording::decibels(cell.peakDb)), box.reduced(8, 6),
                  juce::Justification::topRight);
    }
}

} // namespace longtail
