// What every part of the window shows and changes: one instance, seen from the message thread.
#pragma once

#include "Editor/Background.h"
#include "Editor/Host.h"
#include "Editor/JucePaths.h"

namespace longtail {

/// What the window remembers with the project.
struct Preferences {
    int width = 1160; ///< Before the zoom.
    int height = 700;
    int zoomPercent = 100;
    int view = 0;
};

struct Message {
    enum class Kind { news, hint, warning, error }; ///< The first two go away by themselves.
    Kind kind = Kind::news;
    std::string text;

    bool operator==(const Message&) const = default;
};

class Model final : private juce::ChangeListener, private juce::Timer {
public:
    /// A part of the window.
    class Watcher {
    public:
        explicit Watcher(Model& model) : model_(model) { model_.watchers_.push_back(this); }
        virtual ~Watcher() { std::erase(model_.watchers_, this); }

        /// The status, a setting or the message has changed.
        virtual void update() {}

        /// Called `ticksPerSecond` times a second. It must repaint only what has moved.
        virtual void tick() {}

    protected:
        Model& model_;
    };
    static constexpr int ticksPerSecond = 30;

    explicit Model(Host& host);
    ~Model() override;

    Instance& instance() { return host_.instance(); }
    bool hostOwnsBypass() const { return host_.ownsBypass(); }
    const Status& status() const { return status_; }
    const Settings& settings() const { return settings_; }

    /// Reads the status, and updates every watcher.
    void refresh();

    /// Changes to one setting in quick succession, or within a drag, are one gesture and one step of undo.
    void adjust(Setting setting, float value);
    void endGesture();
    void set(Setting setting, float value);

    void undo();
    void redo();

    /// A preset, a response with the partners beside it, or the files of one response in any order.
    void open(std::vector<std::filesystem::path> files);
    void load(ResponseSource source, Instance::Misfit misfit = Instance::Misfit::refuse);

    /// Asks for files, in the system's dialog, and calls back unless the user cancels.
    using Chosen = std::function<void(const std::vector<std::filesystem::path>&)>;
    enum class Choice { one, several, toSave };
    void choose(Choice choice, const juce::String& title, const std::filesystem::path& start,
                const std::vector<std::string>& extensions, Chosen chosen);

    void tell(Message message);
    const Message& message() const { return message_; }

    const Preferences& preferences() const { return preferences_; }
    void prefer(const Preferences& preferences);

private:
    void changeListenerCallback(juce::ChangeBroadcaster* /*source*/) override { refresh(); }
    void timerCallback() override;
    void notify();

    Host& host_;
    std::vector<Watcher*> watchers_;
    Status status_;
    Settings settings_;
    Message message_;
    Preferences preferences_;
    std::optional<Setting> gesture_;
    int gestureTicks_ = 0;
    int messageTicks_ = 0;
    std::unique_ptr<juce::FileChooser> chooser_;
    std::uint64_t choices_ = 0; ///< Of what is to play: the opening of an earlier one is dropped.
    Background opening_;
};

} // namespace longtail
