// The top of the window: the name, presets, undo, the zoom and the bypass.
#pragma once

#include "Editor/Knob.h"

namespace longtail {

class Header final : public juce::Component, private Model::Watcher {
public:
    explicit Header(Model& model);

    void savePresetAs();

    void update() override;
    void paint(juce::Graphics& g) override;
    void resized() override;

    Chip zoom{"Zoom", "The size of everything in the window (Ctrl+plus, Ctrl+minus)",
              Chip::Style{.filled = false, .menu = true, .textHeight = 13}};

private:
    void showPresets();
    void stepPreset(int direction);
    void open(const std::filesystem::path& preset);

    /// The last one chosen here, until another comes from elsewhere. It may have failed, or have another
    /// name.
    std::filesystem::path cursor_;
    bool awaited_ = false;
    std::string shownName_;

    Chip previous_{"Previous preset", "The previous preset", icon::previous};
    Chip preset_{"Preset", "Presets: a response with its settings",
                 Chip::Style{.menu = true, .textHeight = 15}};
    Chip next_{"Next preset", "The next preset", icon::next};
    Chip undo_{"Undo", "Undo (Ctrl+Z)", icon::undo};
    Chip redo_{"Redo", "Redo (Ctrl+Shift+Z)", icon::redo};
    SettingChip bypass_;
};

} // namespace longtail
