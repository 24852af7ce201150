// The typeface of the window, which has to show a file's name in any script.
#pragma once

#include "Editor/Juce.h"

namespace longtail {

juce::Typeface::Ptr typefaceFor(const juce::Font& font);

} // namespace longtail
