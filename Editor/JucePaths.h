// Paths that come from JUCE or go to it.
#pragma once

#include "Editor/Juce.h"
#include "Files/Paths.h"

namespace longtail {

/// Where presets and the app's state are kept. It may not exist yet.
std::filesystem::path userFolder();

std::filesystem::path toPath(const juce::String& text);
std::vector<std::filesystem::path> toPaths(const juce::StringArray& texts);
juce::String pathText(const std::filesystem::path& path);

} // namespace longtail
