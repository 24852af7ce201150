// The window that the plugin and the app share.
//
//   Header
//   Browser | Display | OutputPanel
//   Controls
//   (the app's own bar)
//   StatusStrip
#pragma once

#include "Editor/Model.h"

namespace longtail {

class Editor final : public juce::AudioProcessorEditor, public juce::FileDragAndDropTarget {
public:
    /// Makes the app's bar, as tall as it wants to be. It gets the keys that the window has no use for.
    using BarMaker = std::function<std::unique_ptr<juce::Component>(Model&)>;

    Editor(juce::AudioProcessor& owner, Host& host, const BarMaker& makeBar = {});
    ~Editor() override;

    Model& model();

    void resized() override;
    void mouseDown(const juce::MouseEvent& event) override;
    bool keyPressed(const juce::KeyPress& key) override;

    bool isInterestedInFileDrag(const juce::StringArray& files) override { return !files.isEmpty(); }
    void fileDragEnter(const juce::StringArray& files, int x, int y) override;
    void fileDragExit(const juce::StringArray& files) override;
    void filesDropped(const juce::StringArray& files, int x, int y) override;

private:
    class Parts;

    bool fitsScreen(int zoomPercent) const;
    void setZoom(int percent);
    void showZooms();

    std::unique_ptr<Parts> parts_;
};

} // namespace longtail
