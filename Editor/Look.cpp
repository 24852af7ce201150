#include "Editor/Look.h"

#include "Editor/Typeface.h"

namespace longtail {

juce::Font theme::regular(float height) {
    return {height};
}

juce::Font theme::strong(float height) {
    return {height, juce::Font::bold};
}

juce::Font theme::caption() {
    return strong(11.5F).withExtraKerningFactor(0.07F);
}

juce::ColourGradient theme::tail(float fromX, float toX) {
    juce::ColourGradient gradient(amber, fromX, 0, violet, toX, 0, false);
    gradient.addColour(0.35, rose);
    return gradient;
}

void theme::write(juce::Graphics& g, const juce::String& words, Box box, const juce::Font& font,
                  juce::Colour colour, juce::Justification place) {
    g.setFont(font);
    g.setColour(colour);
    g.drawText(words, box, place, true);
}

juce::String theme::shortened(const juce::String& name, const juce::Font& font, float width) {
    juce::String shown = name;
    for (int kept = std::min(name.length(), 160); kept > 2 && font.getStringWidthFloat(shown) > width; --kept)
        shown = name.substring(0, kept - kept / 2) + toJuce("…") + name.getLastCharacters(kept / 2);
    return shown;
}

void theme::drawPanel(juce::Graphics& g, Area area) {
    g.setColour(panel);
    g.fillRoundedRectangle(area.toFloat(), 8);
    g.setColour(juce::Colours::white.withAlpha(0.045F));
    g.drawRoundedRectangle(area.toFloat().reduced(0.5F), 8, 1);
}

void theme::drawLogo(juce::Graphics& g, Box box) {
    const float bar = box.getWidth() / 8.2F;
    g.setGradientFill(tail(box.getX(), box.getRight()));
    float x = box.getX();
    for (const float share : {1.0F, 0.68F, 0.44F, 0.27F, 0.15F}) {
        const float height = std::max(bar, share * box.getHeight());
        g.fillRoundedRectangle(x, box.getCentreY() - height / 2, bar, height, bar / 2);
        x += 1.8F * bar;
    }
}

juce::TextLayout paragraph(const juce::String& text, float width, juce::Colour colour) {
    juce::AttributedString styled;
    styled.append(text, theme::regular(), colour);
    styled.setLineSpacing(3);
    juce::TextLayout layout;
    layout.createLayout(styled, width);
    return layout;
}

namespace {
constexpr float tooltipWidth = 320;
} // namespace

Look::Look()
    : LookAndFeel_V4({theme::panel, theme::well, theme::raised, theme::line, theme::text, theme::amber,
                      theme::text, theme::line.brighter(0.15F), theme::text}) {
    setColour(juce::AlertWindow::backgroundColourId, theme::raised);
    setColour(juce::TextButton::buttonColourId, theme::line.brighter(0.1F));
    setColour(juce::TextEditor::backgroundColourId, {}); // So that round corners show what is behind.
    setColour(juce::TextEditor::highlightColourId, theme::amber.withAlpha(0.35F));
    setColour(juce::TextEditor::focusedOutlineColourId, theme::amber);
    setColour(juce::CaretComponent::caretColourId, theme::amber);
    setColour(juce::ScrollBar::thumbColourId, theme::line.brighter(0.3F));
    setColour(juce::ToggleButton::tickColourId, theme::amber);
    setColour(juce::DirectoryContentsDisplayComponent::highlightColourId, theme::line);
    setColour(juce::FileBrowserComponent::currentPathBoxBackgroundColourId, theme::well);
    setColour(juce::FileBrowserComponent::filenameBoxBackgroundColourId, {});
    setDefaultLookAndFeel(this);
    juce::Typeface::clearTypefaceCache();
}

Look::~Look() {
    setDefaultLookAndFeel(nullptr);
}

juce::Typeface::Ptr Look::getTypefaceForFont(const juce::Font& font) {
    return typefaceFor(font);
}

void Look::getIdealPopupMenuItemSize(const juce::String& text, bool isSeparator, int /*standardHeight*/,
                                     int& width, int& height) {
    width = getPopupMenuFont().getStringWidth(text) + 64;
    height = isSeparator ? 9 : 26;
}

void Look::drawPopupMenuBackground(juce::Graphics& g, int width, int height) {
    g.fillAll(theme::raised);
    g.setColour(theme::line.brighter(0.2F));
    g.drawRect(0, 0, width, height);
}

void Look::drawPopupMenuSectionHeader(juce::Graphics& g, const Area& area, const juce::String& name) {
    theme::write(g, name.toUpperCase(), area.toFloat().reduced(12, 0).withTrimmedTop(8), theme::caption(),
                 theme::muted);
}

Area Look::getTooltipBounds(const juce::String& text, juce::Point<int> pointer, Area parent) {
    const juce::TextLayout layout = paragraph(text, tooltipWidth);
    const Area tip(juce::roundToInt(layout.getWidth()) + 22, juce::roundToInt(layout.getHeight()) + 14);
    constexpr int belowValue = 54; // Clear of a knob's figure.
    const bool above = pointer.y + belowValue + tip.getHeight() > parent.getBottom();
    return tip
        .withPosition(pointer.x - tip.getWidth() / 2,
                      pointer.y + (above ? -14 - tip.getHeight() : belowValue))
        .constrainedWithin(parent.reduced(4));
}

void Look::drawTooltip(juce::Graphics& g, const juce::String& text, int width, int height) {
    drawPopupMenuBackground(g, width, height);
    paragraph(text, tooltipWidth).draw(g, Area(width, height).reduced(10, 7).toFloat());
}

void Look::fillTextEditorBackground(juce::Graphics& g, int width, int height, juce::TextEditor& /*field*/) {
    g.setColour(theme::well);
    g.fillRoundedRectangle(Area(width, height).toFloat(), 5);
}

void Look::drawTextEditorOutline(juce::Graphics& g, int width, int height, juce::TextEditor& field) {
    g.setColour(field.hasKeyboardFocus(true) ? field.findColour(juce::TextEditor::focusedOutlineColourId)
                                             : theme::line);
    g.drawRoundedRectangle(Area(width, height).toFloat().reduced(0.5F), 5, 1);
}

} // namespace longtail
