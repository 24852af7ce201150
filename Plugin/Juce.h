// JUCE's headers, which `longtail_uses_juce` in cmake/Juce.cmake precompiles.
#pragma once

#include <juce_audio_utils/juce_audio_utils.h>

#include <string_view>

namespace longtail {

/// Our text is UTF-8, which `juce::String` does not assume.
inline juce::String toJuce(std::string_view text) {
    return juce::String::fromUTF8(text.data(), static_cast<int>(text.size()));
}

} // namespace longtail
