#include "Editor/JucePaths.h"

namespace longtail {

namespace fs = std::filesystem;

fs::path userFolder() {
    juce::File folder = juce::File::getSpecialLocation(juce::File::userApplicationDataDirectory);
#if JUCE_MAC
    folder = folder.getChildFile("Application Support");
#elif JUCE_LINUX
    if (const auto xdg = juce::SystemStats::getEnvironmentVariable("XDG_CONFIG_HOME", "");
        xdg.startsWith("/"))
        folder = xdg;
#endif
    return toPath(folder.getFullPathName()) / "Longtail";
}

fs::path toPath(const juce::String& text) {
    return fromUtf8(text.toStdString());
}

std::vector<fs::path> toPaths(const juce::StringArray& texts) {
    std::vector<fs::path> paths;
    for (const juce::String& text : texts)
        paths.push_back(toPath(text));
    return paths;
}

juce::String pathText(const fs::path& path) {
    return toJuce(toUtf8(path));
}

} // namespace longtail
