// Exporting from the window: it asks where to, works in the background, and shows how far it is.
#pragma once

#include "Editor/Chip.h"
#include "Editor/Model.h"
#include "Render/Render.h"

#include <thread>

namespace longtail {

/// A button, which turns into a bar and a way to cancel while it works.
class Exporter final : public juce::Component, private Model::Watcher {
public:
    Exporter(Model& model, std::function<std::filesystem::path()> recording);

    /// Cancels, and waits until the unfinished file is gone.
    ~Exporter() override;

    void askForRecording();
    void askForResponse();
    void cancel() { cancelled_ = true; }
    bool isBusy() const { return thread_.joinable(); }

    void tick() override;
    void paint(juce::Graphics& g) override;
    void resized() override;

private:
    /// Gives what the user should know besides, if anything.
    using Work = std::function<std::string(const Status&, const Settings&, const std::filesystem::path&,
                                           const Progress&)>;

    void ask(const juce::String& title, const std::filesystem::path& suggestion, const Work& work);
    void start(const std::filesystem::path& chosen, const Work& work);
    void showState();

    std::function<std::filesystem::path()> recording_;
    Chip export_{"Export", "Writes the recording through the response, or the shaped response, to a file",
                 Chip::Style{.icon = icon::save, .menu = true}};
    Chip cancel_{"Cancel the export", "Cancels the export, and leaves no file (Esc)", icon::close};
    int shownPercent_ = 0;

    std::atomic<int> percent_ = 0;
    std::atomic<bool> cancelled_ = false;
    std::atomic<bool> done_ = false;
    Message outcome_; ///< The thread's, until it is done.
    std::thread thread_;
};

} // namespace longtail
