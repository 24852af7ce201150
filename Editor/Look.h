// The theme, for the parts that JUCE draws: menus, tooltips, text fields and dialogs.
#pragma once

#include "Editor/Theme.h"

namespace longtail {

/// It is JUCE's default for as long as it lives. Hold it in a `juce::SharedResourcePointer`.
class Look final : public juce::LookAndFeel_V4 {
public:
    Look();
    ~Look() override;

    juce::Typeface::Ptr getTypefaceForFont(const juce::Font& font) override;
    juce::Font getPopupMenuFont() override { return theme::regular(15); }
    void getIdealPopupMenuItemSize(const juce::String& text, bool isSeparator, int standardHeight, int& width,
                                   int& height) override;
    void drawPopupMenuBackground(juce::Graphics& g, int width, int height) override;
    void drawPopupMenuSectionHeader(juce::Graphics& g, const Area& area, const juce::String& name) override;
    Area getTooltipBounds(const juce::String& text, juce::Point<int> pointer, Area parent) override;
    void drawTooltip(juce::Graphics& g, const juce::String& text, int width, int height) override;
    void fillTextEditorBackground(juce::Graphics& g, int width, int height, juce::TextEditor& field) override;
    void drawTextEditorOutline(juce::Graphics& g, int width, int height, juce::TextEditor& field) override;
    int getDefaultScrollbarWidth() override { return 8; }
};

/// Text, wrapped to a width.
juce::TextLayout paragraph(const juce::String& text, float width, juce::Colour colour = theme::text);

} // namespace longtail
