// longtail-app: the editor in a window of its own.
#include "Editor/Editor.h"
#include "Editor/Look.h"
#include "Standalone/Arguments.h"
#include "Standalone/SourceBar.h"
#include "Version.h"

#include <csignal>
#include <iostream>

namespace longtail {
namespace {

juce::Image makeIcon() {
    juce::Image icon(juce::Image::ARGB, 128, 128, true);
    juce::Graphics g(icon);
    g.setColour(theme::panel);
    g.fillRoundedRectangle(icon.getBounds().toFloat().reduced(4), 26);
    theme::drawLogo(g, icon.getBounds().toFloat().reduced(23, 26));
    return icon;
}

class Window final : public juce::DocumentWindow {
public:
    explicit Window(Studio& studio)
        : DocumentWindow("Longtail", theme::window, allButtons),
          editor_(studio.processor, studio.processor,
                  [&](Model& model) { return std::make_unique<SourceBar>(model, studio); }) {
        setUsingNativeTitleBar(true);
        setResizable(true, false);
        setContentNonOwned(&editor_, true);
        setConstrainer(editor_.getConstrainer());
        centreWithSize(getWidth(), getHeight());
        setVisible(true);
        getPeer()->setIcon(makeIcon());
        editor_.model().refresh();
    }

    ~Window() override {
        setConstrainer(nullptr);
        clearContentComponent();
    }

    Model& model() { return editor_.model(); }

    bool keyPressed(const juce::KeyPress& key) override { return editor_.keyPressed(key); }
    void closeButtonPressed() override { juce::JUCEApplication::quit(); }

private:
    Editor editor_;
};

class App final : public juce::JUCEApplication {
public:
    const juce::String getApplicationName() override { return "Longtail"; }
    const juce::String getApplicationVersion() override { return LONGTAIL_VERSION; }

    void initialise(const juce::String& /*commandLine*/) override {
        std::vector<std::string> words;
        for (const juce::String& word : getCommandLineParameterArray())
            words.push_back(word.toStdString());
        try {
            start(parseAppArguments(words));
        } catch (const std::exception& error) {
            std::cerr << "longtail-app: " << error.what() << '\n';
            setApplicationReturnValue(2);
            quit();
        }
    }

    void shutdown() override {
        window_.reset();
        studio_.reset();
        look_.reset();
    }

private:
    void start(const AppArguments& arguments) {
        if (arguments.help || arguments.version) {
            std::cout << (arguments.help ? appUsage : "longtail-app " LONGTAIL_VERSION "\n");
            quit();
            return;
        }
        if (juce::Desktop::getInstance().getDisplays().getPrimaryDisplay() == nullptr)
            throw Error("there is no display to open a window on; `longtail render` needs none");
        std::optional<Preset> preset;
        if (!arguments.preset.empty())
            preset = loadPreset(arguments.preset);

#if JUCE_LINUX
        for (const int signal : {SIGTERM, SIGHUP}) // JUCE quits in good order on SIGINT alone.
            std::signal(signal, [](int) { std::raise(SIGINT); });
#endif
        look_.emplace();
        studio_ = std::make_unique<Studio>();
        window_ = std::make_unique<Window>(*studio_);
        open(arguments, preset);
        if (const std::string trouble = studio_->deviceTrouble(); !trouble.empty())
            window_->model().tell({Message::Kind::hint, trouble + ", so nothing can be heard. Export works"});
    }

    void open(const AppArguments& arguments, std::optional<Preset> preset) {
        if (!arguments.recording.empty()) {
            studio_->deck.open(arguments.recording);
            studio_->deck.choose(Deck::Source::file);
        }
        if (preset && !arguments.response.empty())
            preset->response = {arguments.response};
        // The recording, which sets the bus, may still be on its way.
        const auto misfit = Instance::Misfit::keep;
        if (preset)
            window_->model().instance().applyPreset(*preset, misfit);
        else if (!arguments.response.empty())
            window_->model().load({arguments.response}, misfit);
    }

    std::optional<juce::SharedResourcePointer<Look>> look_;
    std::unique_ptr<Studio> studio_;
    std::unique_ptr<Window> window_;
};

} // namespace
} // namespace longtail

START_JUCE_APPLICATION(longtail::App)
