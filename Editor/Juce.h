// JUCE's headers, which `longtail_uses_juce` in cmake/Juce.cmake precompiles.
#pragma once

#include "Files/Utf8.h"

#include <juce_audio_utils/juce_audio_utils.h>

#include <string_view>

namespace longtail {

/// `juce::String` does not assume UTF-8, and when told so needs it valid, which a file's name may not be.
inline juce::String toJuce(std::string_view text) {
    return juce::String::fromUTF8(validUtf8(text).c_str());
}

} // namespace longtail
