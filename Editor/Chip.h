// The window's one kind of button: an icon, a word or both, which may be lit or open a menu.
#pragma once

#include "Editor/Theme.h"

namespace longtail {

/// SVG paths on a grid of 24, to be stroked.
namespace icon {
constexpr const char* previous = "M15 6 L9 12 L15 18";
constexpr const char* next = "M9 6 L15 12 L9 18";
constexpr const char* down = "M7 10 L12 15 L17 10";
constexpr const char* up = "M12 19 V6 M6 11 L12 5 L18 11";
constexpr const char* undo = "M8 5 L4 9 L8 13 M4 9 H15 C22 9 22 19 15 19 H10";
constexpr const char* redo = "M16 5 L20 9 L16 13 M20 9 H9 C2 9 2 19 9 19 H14";
constexpr const char* folder = "M3 6 H9 L11 8.5 H21 V19 H3 Z";
constexpr const char* wave = "M5 5 V19 M10 8 V16 M15 10 V14 M20 11.5 V12.5";
constexpr const char* power = "M12 3 V11 M7.5 6 C1 11 4.5 20.5 12 20.5 C19.5 20.5 23 11 16.5 6";
constexpr const char* close = "M7 7 L17 17 M17 7 L7 17";
constexpr const char* lock = "M6 11 H18 V20 H6 Z M8.5 11 V8 C8.5 3 15.5 3 15.5 8 V11";
constexpr const char* play = "M8 5 L19 12 L8 19 Z";
constexpr const char* pause = "M8.5 5 V19 M15.5 5 V19";
constexpr const char* loop = "M4 12 V7 H20 M17 4 L20 7 L17 10 M20 13 V17 H4 M7 14 L4 17 L7 20";
constexpr const char* save = "M12 4 V15 M7 10 L12 15 L17 10 M4 16 V20 H20 V16";
constexpr const char* speaker = "M4 9.5 H8 L13 5 V19 L8 14.5 H4 Z M17 8 C20 10 20 14 17 16";
constexpr const char* microphone =
    "M9 6 C9 2 15 2 15 6 V11 C15 15 9 15 9 11 Z M5.5 11 C5.5 20 18.5 20 18.5 11 M12 18 V21";
} // namespace icon

void drawIcon(juce::Graphics& g, const char* path, Box box, juce::Colour colour);

class Chip : public juce::Button {
public:
    struct Style {
        const char* icon = nullptr;
        bool filled = true; ///< Otherwise it has a background only when lit or under the pointer.
        bool menu = false;  ///< Shows an arrow.
        bool wordless = false;
        juce::Colour accent = theme::amber;
        float textHeight = 14;
    };

    /// `name` is what a screen reader says, and the first text.
    Chip(const juce::String& name, const juce::String& help, const Style& style);

    /// An icon alone.
    Chip(const juce::String& name, const juce::String& help, const char* path);

    void setIcon(const char* path);
    void setLit(bool lit) { setToggleState(lit, juce::dontSendNotification); }
    int idealWidth() const;

    /// Its items' actions do not run once the chip is gone.
    void show(juce::PopupMenu menu);

private:
    void paintButton(juce::Graphics& g, bool over, bool down) override;
    float contentWidth(const juce::String& words) const;

    Style style_;
};

/// Cuts the chip's own width from one end of a row.
void placeLeft(Chip& chip, Area& row, int gap = 4);
void placeRight(Chip& chip, Area& row, int gap = 4);

/// Adds them in the order in which the Tab key visits them.
void addAll(juce::Component& parent, std::initializer_list<juce::Component*> children);

} // namespace longtail
