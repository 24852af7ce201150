// The window's colours, type and shared shapes.
#pragma once

#include "Editor/Juce.h"

namespace longtail {

using Box = juce::Rectangle<float>;
using Area = juce::Rectangle<int>;

/// JUCE draws in floats.
template <typename Value>
constexpr float real(Value value) {
    return static_cast<float>(value);
}

namespace theme {

inline const juce::Colour window{0xff0b0d13};
inline const juce::Colour panel{0xff151822};
inline const juce::Colour well{0xff090a10};
inline const juce::Colour raised{0xff222736};
inline const juce::Colour line{0xff2b3143};
inline const juce::Colour text{0xffeceef5};
inline const juce::Colour muted{0xffa3abc0};
inline const juce::Colour faint{0xff7c859d};

// A sound cools as it dies: amber, rose, violet.
inline const juce::Colour amber{0xffffb45c};
inline const juce::Colour rose{0xffff7592};
inline const juce::Colour violet{0xff9585ff};
inline const juce::Colour teal{0xff52d6c5};
inline const juce::Colour alarm{0xffff6464};

constexpr int gap = 8;

juce::Font regular(float height = 14);
juce::Font strong(float height = 14);

/// For capitals.
juce::Font caption();

juce::ColourGradient tail(float fromX, float toX);

/// One line, which ends in an ellipsis if it is too long.
void write(juce::Graphics& g, const juce::String& words, Box box, const juce::Font& font, juce::Colour colour,
           juce::Justification place = juce::Justification::centredLeft);

/// Cut in the middle, because the names of files differ most at their ends.
juce::String shortened(const juce::String& name, const juce::Font& font, float width);

void drawPanel(juce::Graphics& g, Area area);
void drawLogo(juce::Graphics& g, Box box);

} // namespace theme
} // namespace longtail
