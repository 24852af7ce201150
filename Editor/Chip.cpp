#include "Editor/Chip.h"

namespace longtail {
namespace {

constexpr float iconSize = 16;
constexpr float iconGap = 6;
constexpr float arrowSize = 14;
constexpr float padding = 9;

} // namespace

void drawIcon(juce::Graphics& g, const char* path, Box box, juce::Colour colour) {
    const float size = std::min(box.getWidth(), box.getHeight());
    box = box.withSizeKeepingCentre(size, size);
    g.setColour(colour);
    g.strokePath(juce::Drawable::parseSVGPath(path),
                 {1.4F, juce::PathStrokeType::curved, juce::PathStrokeType::rounded},
                 juce::AffineTransform::scale(size / 24).translated(box.getPosition()));
}

Chip::Chip(const juce::String& name, const juce::String& help, const Style& style)
    : Button(name), style_(style) {
    setTitle(name);
    setTooltip(help);
    setMouseClickGrabsKeyboardFocus(false); // The ring is for those who came by the Tab key.
}

Chip::Chip(const juce::String& name, const juce::String& help, const char* path)
    : Chip(name, help, {.icon = path, .filled = false, .wordless = true}) {}

void Chip::setIcon(const char* path) {
    if (std::exchange(style_.icon, path) != path)
        repaint();
}

float Chip::contentWidth(const juce::String& words) const {
    if (style_.wordless)
        return iconSize;
    return std::ceil(theme::regular(style_.textHeight).getStringWidthFloat(words)) +
           (style_.icon ? iconSize + iconGap : 0) + (style_.menu ? arrowSize : 0);
}

int Chip::idealWidth() const {
    return style_.wordless ? 28 : juce::roundToInt(contentWidth(getButtonText()) + 2 * padding);
}

void Chip::show(juce::PopupMenu menu) {
    menu.showMenuAsync(
        juce::PopupMenu::Options().withTargetComponent(this).withDeletionCheck(*this).withMinimumWidth(
            getWidth()));
}

void Chip::paintButton(juce::Graphics& g, bool over, bool down) {
    const Box box = getLocalBounds().toFloat();
    const bool lit = getToggleState();
    const juce::Colour rest = style_.filled ? theme::raised : juce::Colours::transparentWhite;
    g.setColour((lit ? style_.accent.withAlpha(0.17F) : rest)
                    .overlaidWith(juce::Colours::white.withAlpha(down   ? 0.12F
                                                                 : over ? 0.06F
                                                                        : 0.0F)));
    g.fillRoundedRectangle(box, 5);
    if (hasKeyboardFocus(false)) {
        g.setColour(style_.accent);
        g.drawRoundedRectangle(box.reduced(0.75F), 5, 1.5F);
    }

    const juce::Colour resting = over || style_.filled || style_.menu ? theme::text : theme::muted;
    const juce::Colour ink = (lit ? style_.accent : resting).withMultipliedAlpha(isEnabled() ? 1.0F : 0.35F);
    const juce::Font font = theme::regular(style_.textHeight);
    const juce::String words = theme::shortened(getButtonText(), font, box.getWidth() - 8 - contentWidth(""));
    Box content = box.withSizeKeepingCentre(contentWidth(words), box.getHeight());
    if (style_.icon)
        drawIcon(g, style_.icon, content.removeFromLeft(iconSize + iconGap).withWidth(iconSize), ink);
    if (style_.menu)
        drawIcon(g, icon::down, content.removeFromRight(arrowSize).translated(3, 0),
                 lit ? ink : theme::muted);
    if (!style_.wordless)
        theme::write(g, words, content.withTrimmedRight(-2), font, ink);
}

void placeLeft(Chip& chip, Area& row, int gap) {
    chip.setBounds(row.removeFromLeft(chip.idealWidth()));
    row.removeFromLeft(gap);
}

void placeRight(Chip& chip, Area& row, int gap) {
    chip.setBounds(row.removeFromRight(chip.idealWidth()));
    row.removeFromRight(gap);
}

void addAll(juce::Component& parent, std::initializer_list<juce::Component*> children) {
    for (juce::Component* child : children) {
        parent.addAndMakeVisible(child);
        if (!child->getWantsKeyboardFocus()) // Or a click on a panel would focus its first control.
            child->setMouseClickGrabsKeyboardFocus(false);
        child->setExplicitFocusOrder(parent.getNumChildComponents());
    }
}

} // namespace longtail
