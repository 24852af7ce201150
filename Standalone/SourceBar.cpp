#include "Standalone/SourceBar.h"

#include "Editor/Wording.h"
#include "Files/AudioReader.h"

namespace longtail {

namespace fs = std::filesystem;
using Source = Deck::Source;

namespace {

const Chip::Style tab{.filled = false};

class DeviceDialog final : public juce::DialogWindow {
public:
    explicit DeviceDialog(juce::AudioDeviceManager& devices)
        : DialogWindow("Audio settings", theme::panel, true),
          selector_(devices, 0, limits::channels, 1, limits::channels, false, false, false, false) {
        selector_.setSize(560, 440); // It then finds its own height.
        setUsingNativeTitleBar(true);
        setContentNonOwned(&selector_, true);
    }

    void closeButtonPressed() override { setVisible(false); }

private:
    juce::AudioDeviceSelectorComponent selector_;
};

juce::String hintFor(const Deck::State& state) {
    if (!state.device)
        return "Without a device you can still shape responses and export.";
    if (state.source == Source::clap)
        return "Press Space to hear the response.";
    return state.device->inputs == 0 ? "The device has no input switched on."
                                     : "Use headphones, or it may feed back.";
}

} // namespace

SourceBar::SourceBar(Model& model, Studio& studio)
    : Watcher(model), studio_(studio), deck_(studio.deck),
      sources_{{{"Clap", "A built-in clap, to hear a response at once", tab},
                {"File", "A recording, to play and to export", tab},
                {"Input", "The audio device's input", tab}}},
      exporter_(model, [this] { return state_.recording ? state_.recording->path : fs::path(); }) {
    setTitle("Source");
    addAll(*this, {&sources_[0], &sources_[1], &sources_[2], &clap_, &live_, &play_, &loop_, &timeline_,
                   &open_, &exporter_, &audio_});
    for (int index = 0; Chip& chip : sources_) {
        chip.setToggleable(true);
        chip.onClick = [this, index] { deck_.choose(static_cast<Source>(index)); };
        ++index;
    }
    live_.setToggleable(true);
    loop_.setToggleable(true);
    clap_.onClick = play_.onClick = [this] { trigger(); };
    live_.onClick = [this] { deck_.muted = !deck_.muted; };
    loop_.onClick = [this] { deck_.looping = !deck_.looping; };
    open_.onClick = [this] { chooseRecording(); };
    audio_.onClick = [this] { showDeviceSettings(); };
    setSize(1, 48);
    follow(deck_.state());
}

void SourceBar::tick() {
    if (const Deck::State state = deck_.state(); state != state_)
        follow(state);
    play_.setLit(deck_.playing);
    play_.setIcon(deck_.playing ? icon::pause : icon::play);
    loop_.setLit(deck_.looping);
    live_.setLit(!deck_.muted);
    live_.setButtonText(deck_.muted ? "Muted: click to hear" : "Live: click to mute");
    if (timeline_.isVisible())
        timeline_.follow(state_);
}

void SourceBar::follow(const Deck::State& state) {
    const Deck::State before = std::exchange(state_, state);
    if (!state.error.empty() && (state.error != before.error || !before.reading.empty()))
        model_.tell({Message::Kind::error, state.error});
    if (state.recording != before.recording && !state.recording->warnings.empty())
        model_.tell({Message::Kind::warning, state.recording->warnings[0]});

    for (int index = 0; Chip& chip : sources_)
        chip.setLit(state.source == static_cast<Source>(index++));
    clap_.setVisible(state.source == Source::clap);
    live_.setVisible(state.source == Source::input);
    for (juce::Component* part : std::array<juce::Component*, 4>{&play_, &loop_, &timeline_, &open_})
        part->setVisible(state.source == Source::file);
    clap_.setEnabled(state.device.has_value());
    live_.setEnabled(state.device && state.device->inputs > 0);
    play_.setEnabled(state.device && state.recording && state.recording->frames() > 0);

    const juce::AudioIODevice* device = studio_.devices.getCurrentAudioDevice();
    const bool sounds = device && state.device && state.device->outputs > 0;
    audio_.setLit(!sounds);
    audio_.setButtonText(sounds ? device->getTypeName() +
                                      toJuce(", " + wording::rate(state.device->sampleRateHz))
                                : "No audio device");
    hint_ = state.source == Source::file ? "" : hintFor(state);
    showTitle();
    resized();
    repaint();
}

void SourceBar::showTitle() {
    const juce::String recording =
        state_.recording ? pathText(state_.recording->path.filename()) + " through " : "";
    if (auto* window = findParentComponentOfClass<juce::DocumentWindow>())
        window->setName(recording + toJuce(wording::title(model_.status().source)) + " - Longtail");
}

void SourceBar::trigger() {
    const Source source = deck_.state().source;
    if (source == Source::clap && clap_.isEnabled())
        deck_.clap();
    else if (source == Source::file && play_.isEnabled())
        deck_.playing = !deck_.playing;
    else if (source == Source::input)
        deck_.muted = true; // The quickest way out of a howl; never a way into one.
}

bool SourceBar::keyPressed(const juce::KeyPress& key) {
    constexpr int command = juce::ModifierKeys::commandModifier;
    constexpr int shifted = command | juce::ModifierKeys::shiftModifier;
    const auto is = [&](int code, int modifiers) { return key == juce::KeyPress(code, modifiers, 0); };
    if (key == juce::KeyPress::spaceKey)
        trigger();
    else if (key == juce::KeyPress::escapeKey && exporter_.isBusy())
        exporter_.cancel();
    else if (is('o', shifted))
        chooseRecording();
    else if (is('e', command))
        exporter_.askForRecording();
    else if (is('e', shifted))
        exporter_.askForResponse();
    else if (is(',', command))
        showDeviceSettings();
    else if (is('q', command))
        juce::JUCEApplication::quit();
    else
        return false;
    return true;
}

void SourceBar::chooseRecording() {
    model_.choose(Model::Choice::one, "Open a recording",
                  state_.recording ? state_.recording->path.parent_path() : fs::path(), audioExtensions(),
                  [this](const auto& files) { openRecording(files[0]); });
}

void SourceBar::filesDropped(const juce::StringArray& files, int /*x*/, int /*y*/) {
    openRecording(toPath(files[0]));
}

void SourceBar::openRecording(const fs::path& file) {
    model_.tell({});
    state_.error.clear();
    deck_.open(file);
    deck_.choose(Source::file);
}

void SourceBar::showDeviceSettings() {
    studio_.findDevices();
    dialog_ = std::make_unique<DeviceDialog>(studio_.devices);
    dialog_->centreAroundComponent(getTopLevelComponent(), dialog_->getWidth(), dialog_->getHeight());
    dialog_->setVisible(true);
}

void SourceBar::resized() {
    Area row = getLocalBounds().reduced(theme::gap).withTrimmedLeft(62);
    for (Chip& chip : sources_)
        placeLeft(chip, row, 2);
    row.removeFromLeft(12);
    placeRight(audio_, row, 6);
    exporter_.setBounds(row.removeFromRight(126));
    row.removeFromRight(14);

    hintArea_ = row;
    clap_.setBounds(row.withWidth(124));
    live_.setBounds(row.withWidth(172));
    hintArea_.setLeft((clap_.isVisible() ? clap_ : live_).getRight() + 12);
    play_.setBounds(row.removeFromLeft(40));
    row.removeFromLeft(4);
    placeLeft(loop_, row);
    placeRight(open_, row);
    timeline_.setBounds(row);
}

void SourceBar::paint(juce::Graphics& g) {
    theme::drawPanel(g, getLocalBounds());
    theme::write(g, "SOURCE", getLocalBounds().withTrimmedLeft(12).toFloat(), theme::caption(), theme::muted);
    theme::write(g, hint_, hintArea_.toFloat(), theme::regular(13), theme::faint);
}

} // namespace longtail
