// Finding responses: the built-in rooms, and a folder with a search.
#pragma once

#include "Editor/Chip.h"
#include "Editor/Folder.h"
#include "Editor/Model.h"

namespace longtail {

/// It goes to the folder of each response that is loaded.
class Browser final : public juce::Component, private juce::ListBoxModel, private Model::Watcher {
public:
    explicit Browser(Model& model);

    /// Loads the next response (1) or the one before (−1), among those listed or among the built-in ones.
    void step(int direction);

    void chooseFiles();
    void search() { search_.grabKeyboardFocus(); }
    void enter(const std::filesystem::path& folder);

    void update() override;
    void paint(juce::Graphics& g) override;
    void resized() override;

private:
    int getNumRows() override { return static_cast<int>(shown_.size()); }
    void paintListBoxItem(int row, juce::Graphics& g, int width, int height, bool selected) override;
    juce::String getNameForRow(int row) override;
    juce::String getTooltipForRow(int row) override { return getNameForRow(row); }
    void listBoxItemClicked(int row, const juce::MouseEvent& event) override;
    void returnKeyPressed(int row) override;

    const FolderEntry* entryAt(int row) const;
    void filter();
    void reveal();

    std::filesystem::path folder_;
    std::vector<FolderEntry> entries_;
    std::vector<FolderEntry> shown_;
    ResponseSource loaded_;
    std::vector<std::filesystem::path> cursor_; ///< What was last asked for, even if it failed to load.
    Area folderArea_;

    juce::OwnedArray<Chip> builtins_;
    Chip open_{toJuce("Open…"), "Opens a response, a set, a routing file or a preset (Ctrl+O)",
               Chip::Style{.icon = icon::folder, .textHeight = 13}};
    Chip up_{"Parent folder", "Goes to the folder above", icon::up};
    juce::TextEditor search_;
    juce::ListBox list_{"Responses in the folder", this};
    Background listing_;
};

} // namespace longtail
