// The app's row of the window: what is played through the response, exporting, and the audio device.
#pragma once

#include "Standalone/Exporter.h"
#include "Standalone/Studio.h"
#include "Standalone/Timeline.h"

namespace longtail {

class SourceBar final : public juce::Component, public juce::FileDragAndDropTarget, private Model::Watcher {
public:
    SourceBar(Model& model, Studio& studio);

    void update() override { showTitle(); }
    void tick() override;
    void paint(juce::Graphics& g) override;
    void resized() override;
    bool keyPressed(const juce::KeyPress& key) override;

    bool isInterestedInFileDrag(const juce::StringArray& files) override { return files.size() == 1; }
    void filesDropped(const juce::StringArray& files, int x, int y) override;

private:
    void follow(const Deck::State& state);
    void showTitle();
    void trigger();
    void chooseRecording();
    void openRecording(const std::filesystem::path& file);
    void showDeviceSettings();

    Studio& studio_;
    Deck& deck_;
    Deck::State state_;
    juce::String hint_;
    Area hintArea_;

    std::array<Chip, 3> sources_;
    Chip clap_{"Play a clap", "Plays one dry clap through the response (Space)",
               Chip::Style{.icon = icon::play}};
    Chip live_{"Live input", "Lets the device's input through the response",
               Chip::Style{.icon = icon::microphone, .accent = theme::alarm}};
    Chip play_{"Play", "Plays or pauses the recording (Space)",
               Chip::Style{.icon = icon::play, .wordless = true}};
    Chip loop_{"Loop", "Repeats the recording", icon::loop};
    Chip open_{"Open a recording", "Opens a recording (Ctrl+Shift+O)", icon::folder};
    Timeline timeline_{deck_};
    Exporter exporter_;
    Chip audio_{"Audio settings", "The audio device, its channels, rate and buffer (Ctrl+comma)",
                Chip::Style{.icon = icon::speaker}};
    std::unique_ptr<juce::DialogWindow> dialog_;
};

} // namespace longtail
