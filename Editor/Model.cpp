#include "Editor/Model.h"

#include "Editor/Folder.h"

namespace longtail {

namespace fs = std::filesystem;

namespace {

constexpr std::array<std::pair<const char*, int Preferences::*>, 4> preferenceKeys{
    {{"width", &Preferences::width},
     {"height", &Preferences::height},
     {"zoom", &Preferences::zoomPercent},
     {"view", &Preferences::view}}};

} // namespace

Model::Model(Host& host) : host_(host), status_(instance().status()), settings_(instance().settings()) {
    const juce::var saved = juce::JSON::parse(toJuce(status_.editorState));
    for (const auto& [key, member] : preferenceKeys)
        preferences_.*member = saved.getProperty(key, preferences_.*member);
    host_.addChangeListener(this);
    startTimerHz(ticksPerSecond);
}

Model::~Model() {
    endGesture();
    host_.removeChangeListener(this);
}

void Model::prefer(const Preferences& preferences) {
    preferences_ = preferences;
    const juce::var saved(new juce::DynamicObject);
    saved.getDynamicObject()->setProperty("version", 1);
    for (const auto& [key, member] : preferenceKeys)
        saved.getDynamicObject()->setProperty(key, preferences_.*member);
    instance().setEditorState(juce::JSON::toString(saved, true).toStdString());
}

void Model::refresh() {
    status_ = instance().status();
    notify();
}

void Model::notify() {
    settings_ = instance().settings();
    for (Watcher* watcher : watchers_)
        watcher->update();
}

void Model::timerCallback() {
    if (settings_ != instance().settings()) // The host's automation.
        notify();
    if (++gestureTicks_ > ticksPerSecond / 2 && !juce::Component::isMouseButtonDownAnywhere())
        endGesture();
    if (std::exchange(messageTicks_, std::max(messageTicks_ - 1, 0)) == 1)
        tell({});
    for (Watcher* watcher : watchers_)
        watcher->tick();
}

void Model::adjust(Setting setting, float value) {
    gestureTicks_ = 0;
    if (constrain(setting, value) == instance().get(setting))
        return;
    if (gesture_ != setting) {
        endGesture();
        gesture_ = setting;
        if (setting != Setting::bypass)
            instance().remember();
        host_.beginGesture(setting);
    }
    instance().set(setting, value); // Not through the parameter, which would round a typed value.
    host_.announce(setting);
    notify();
}

void Model::endGesture() {
    if (const std::optional<Setting> setting = std::exchange(gesture_, {}))
        host_.endGesture(*setting);
}

void Model::set(Setting setting, float value) {
    endGesture();
    adjust(setting, value);
    endGesture();
}

void Model::undo() {
    endGesture();
    ++choices_;
    instance().undo();
}

void Model::redo() {
    endGesture();
    ++choices_;
    instance().redo();
}

void Model::open(std::vector<fs::path> files) {
    const auto read = [this, files = std::move(files)]() -> Background::Finish {
        if (files.size() != 1 || !isPreset(files[0]))
            return [this, set = gatherSet(files)] { load({set}); };
        try {
            return [this, preset = loadPreset(files[0])] { instance().applyPreset(preset); };
        } catch (const std::exception& error) {
            return [this, text = std::string(error.what())] { tell({Message::Kind::error, text}); };
        }
    };
    opening_.run([this, read, choice = ++choices_] {
        return [this, finish = read(), choice] {
            if (choice == choices_)
                finish();
        };
    });
}

void Model::load(ResponseSource source, Instance::Misfit misfit) {
    message_ = {};
    ++choices_;
    instance().load(std::move(source), misfit);
}

void Model::choose(Choice choice, const juce::String& title, const fs::path& start,
                   const std::vector<std::string>& extensions, Chosen chosen) {
    using Flags = juce::FileBrowserComponent;
    juce::StringArray patterns;
    for (const std::string& extension : extensions)
        patterns.addArray({"*." + toJuce(extension), "*." + toJuce(extension).toUpperCase()});
    const int flags = choice == Choice::toSave ? Flags::saveMode | Flags::warnAboutOverwriting
                      : choice == Choice::one  ? Flags::openMode
                                               : Flags::openMode | Flags::canSelectMultipleItems;
    const juce::File workingFolder = juce::File::getCurrentWorkingDirectory();
    chooser_ = std::make_unique<juce::FileChooser>(
        title, juce::File::getSpecialLocation(juce::File::userHomeDirectory).getChildFile(pathText(start)),
        patterns.joinIntoString(";"));
    chooser_->launchAsync(flags | Flags::canSelectFiles,
                          [chosen = std::move(chosen)](const juce::FileChooser& chooser) {
                              std::vector<fs::path> files;
                              for (const juce::File& file : chooser.getResults())
                                  files.push_back(toPath(file.getFullPathName()));
                              if (!files.empty())
                                  chosen(files);
                          });
    workingFolder.setAsCurrentWorkingDirectory(); // JUCE changes the host's, for the sake of zenity.
}

void Model::tell(Message message) {
    message_ = std::move(message);
    const bool passes = message_.kind < Message::Kind::warning && !message_.text.empty();
    messageTicks_ = passes ? 8 * ticksPerSecond : 0;
    notify();
}

} // namespace longtail
