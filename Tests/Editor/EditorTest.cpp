// The real window on a private X server, with its controls found by their accessible names.
#include "Editor/Editor.h"
#include "Editor/WaveformView.h"
#include "Files/Scratch.h"
#include "Plugin/Processor.h"
#include "Support/Catch.h"
#include "Support/Reference.h"

// One turn of Linux's message loop, for which JUCE has no public call.
#if JUCE_VERSION > 0x70005
namespace loop = juce::detail;
namespace juce::detail {
#else
namespace loop = juce;
namespace juce {
#endif
bool dispatchNextMessageOnSystemQueue(bool returnIfNoPendingMessages);
}

using namespace longtail;
using namespace longtail::test;

namespace {

template <typename Condition>
bool eventually(Condition condition) {
    for (const auto end = std::chrono::steady_clock::now() + std::chrono::seconds(60);
         !condition() && std::chrono::steady_clock::now() < end;)
        if (!loop::dispatchNextMessageOnSystemQueue(true))
            juce::Thread::sleep(1);
    return condition();
}

void pause(int ms) {
    eventually([end = juce::Time::getMillisecondCounterHiRes() + ms] {
        return juce::Time::getMillisecondCounterHiRes() > end;
    });
}

void collect(juce::Component& parent, std::vector<juce::Component*>& all) {
    for (juce::Component* child : parent.getChildren()) {
        all.push_back(child);
        collect(*child, all);
    }
}

struct Daw {
    Daw() {
        REQUIRE(std::getenv("LONGTAIL_PRIVATE_DESKTOP") != nullptr); // Run it through Scripts/desktop.
        processor = std::make_unique<Processor>();
        processor->prepareToPlay(48'000, 256);
    }

    void open() {
        editor.reset(dynamic_cast<Editor*>(processor->createEditorIfNeeded()));
        editor->addToDesktop(0);
        editor->setVisible(true);
    }

    std::vector<juce::Component*> parts() const {
        std::vector<juce::Component*> all;
        collect(*editor, all);
        return all;
    }

    template <typename Part = juce::Component>
    Part* find(const juce::String& title) const {
        for (juce::Component* part : parts())
            if (auto* found = dynamic_cast<Part*>(part);
                found && part->isShowing() && part->getTitle().startsWith(title))
                return found;
        return nullptr;
    }

    void drop(const std::filesystem::path& file) const { editor->filesDropped(pathText(file), 0, 0); }
    bool shows(const std::string& text) const {
        return eventually([&] { return find(toJuce(text)) != nullptr; });
    }
    float get(Setting setting) const { return processor->instance().get(setting); }
    void press(int code) const { editor->keyPressed({code, juce::ModifierKeys::commandModifier, 0}); }

    juce::ScopedJuceInitialiser_GUI gui;
    Scratch scratch;
    std::unique_ptr<Processor> processor;
    std::unique_ptr<Editor> editor;
};

juce::MouseEvent mouse(juce::Component& on, juce::Point<float> from, juce::Point<float> to) {
    return {juce::Desktop::getInstance().getMainMouseSource(),
            to,
            {},
            0,
            0,
            0,
            0,
            0,
            &on,
            &on,
            {},
            from,
            {},
            1,
            from != to};
}

} // namespace

TEST_CASE("every setting has a control with a name and a tooltip, inside the smallest window") {
    Daw host;
    host.open();
    host.editor->setBoundsConstrained({1, 1});
    for (const SettingInfo& row : settingTable()) {
        INFO(row.name);
        auto* control = host.find(row.setting == Setting::normalize ? "Applied gain" : toJuce(row.name));
        CHECK(control != nullptr);
    }
    for (juce::Component* part : host.parts())
        if (part->isShowing() && (dynamic_cast<juce::Slider*>(part) || dynamic_cast<juce::Button*>(part))) {
            INFO(part->getTitle());
            CHECK(part->getTitle().isNotEmpty());
            CHECK(dynamic_cast<juce::TooltipClient*>(part)->getTooltip().isNotEmpty());
            CHECK(part->getWantsKeyboardFocus() == part->isEnabled());
            CHECK(part->getParentComponent()->getLocalBounds().contains(part->getBounds()));
            CHECK(std::min(part->getWidth(), part->getHeight()) >= 20);
        }
}

TEST_CASE("a knob takes typed values, keys and a double click, and each can be undone") {
    Daw host;
    host.open();
    auto& knob = *host.find<juce::Slider>("High cut");
    auto& value = *host.find<juce::Label>("High cut value");
    value.setText("2,5 kHz", juce::sendNotificationSync);
    CHECK(host.get(Setting::highCut) == 2'500);
    CHECK(value.getText() == "2.5 kHz");

    value.setText("loud", juce::sendNotificationSync);
    CHECK(host.shows("High cut takes 500 to 20000 Hz"));
    CHECK(value.getText() == "2.5 kHz");

    for (int count = 0; count < 3; ++count)
        knob.keyPressed(juce::KeyPress(juce::KeyPress::upKey));
    const float raised = host.get(Setting::highCut);
    CHECK(raised > 2'500);
    knob.mouseDoubleClick(mouse(knob, {}, {}));
    CHECK(host.get(Setting::highCut) == 20'000);

    host.press('z');
    CHECK(host.get(Setting::highCut) == raised);
    host.press('z');
    CHECK(host.get(Setting::highCut) == 2'500);
    host.press('y');
    CHECK(host.get(Setting::highCut) == raised);

    host.processor->parameter(Setting::highCut).setValue(0); // As automation does.
    CHECK(eventually([&] { return value.getText() == "500 Hz"; }));
}

TEST_CASE("each handle follows the pointer, forwards or reversed") {
    Daw host;
    host.processor->instance().set(Setting::reverse, GENERATE(0.0F, 1.0F));
    host.processor->instance().finish();
    host.open();
    auto& view = *host.find<WaveformView>("Waveform");
    const float forwards = host.get(Setting::reverse) == 0 ? 1 : -1;
    REQUIRE(eventually([&] { return view.isReady(); }));
    for (const auto& [setting, pixels] : {std::pair(Setting::end, -90.0F),
                                          {Setting::decay, -90.0F},
                                          {Setting::attack, 50.0F},
                                          {Setting::start, 30.0F}}) {
        INFO(info(setting).name);
        const juce::Point<float> from = view.handle(setting);
        const juce::Point<float> to = from.translated(forwards * pixels, 0);
        view.mouseDown(mouse(view, from, from));
        view.mouseDrag(mouse(view, from, to));
        view.mouseUp(mouse(view, from, to));
        CHECK(host.get(setting) != info(setting).neutral);
        CHECK(view.handle(setting).x == Approx(to.x).margin(1));
    }
}

TEST_CASE(
    "a dropped file finds its partner, stepping passes over sets and errors, and an error changes nothing") {
    Daw host;
    host.open();
    for (const char* name : {"a L.wav", "a R.wav", "c 東京.wav"})
        host.scratch.write(name, noiseBuffer(1, 500, 1));
    host.scratch.write("b.wav", "not audio");
    host.drop(host.scratch / "a R.wav");
    REQUIRE(host.shows("a L.wav + 1 more"));
    REQUIRE(host.shows("Search the folder"));

    host.press(juce::KeyPress::downKey);
    REQUIRE(host.shows(toUtf8(host.scratch / "b.wav") + " is text"));
    CHECK(host.processor->instance().status().playsResponse);
    CHECK(host.find("a L.wav + 1 more") != nullptr);

    host.press(juce::KeyPress::downKey);
    CHECK(host.shows("c 東京.wav"));
    host.find<juce::TextEditor>("Search the folder")->setText("r.WAV");
    auto& list = *host.find<juce::ListBox>("Responses in the folder");
    CHECK(eventually(
        [&] { return list.getViewport()->getViewedComponent()->getHeight() == list.getRowHeight(); }));
}

TEST_CASE("the preset arrows pass one that fails, and one that has another's name") {
    const std::filesystem::path folder = userFolder() / "Presets";
    Daw host;
    host.scratch.write("Presets/a.json", "broken");
    host.scratch.write("Presets/b.json", R"({"name": "Cathedral", "settings": {"mix": 2}})");
    host.scratch.write("Presets/c.json", R"({"settings": {"mix": 3}})");
    std::filesystem::create_directories(folder);
    std::filesystem::copy(host.scratch / "Presets", folder);
    host.processor->setCurrentProgram(static_cast<int>(factoryPresets().size()) - 1);
    host.open();
    const auto& next = host.find<juce::Button>("Next preset")->onClick;
    next();
    CHECK(host.shows(toUtf8(folder / "a.json")));
    for (const float mix : {2.0F, 3.0F}) {
        next();
        CHECK(eventually([&] { return host.get(Setting::mix) == mix; }));
        pause(50);
    }
    std::filesystem::remove_all(folder);
}

TEST_CASE("the size and the view come back with the project") {
    Daw host;
    host.open();
    host.editor->setSize(1'000, 640);
    host.press('2');
    host.press('-');
    Daw later;
    later.processor->instance().restore(host.processor->instance().save());
    later.open();
    CHECK(later.editor->getLocalBounds() == Area(750, 480));
    CHECK(later.find("Spectrogram") != nullptr);
}

TEST_CASE("the window opens and closes a hundred times while audio runs and responses load") {
    Daw host;
    const std::array<std::filesystem::path, 4> files{
        host.scratch.write("long.wav", noiseBuffer(2, 30'000, 1)),
        host.scratch.write("matrix.wav", noiseBuffer(4, 3'000, 2), {.sampleRateHz = 44'100}),
        host.scratch.write("broken.wav", "RIFF"), host.scratch.write("short.wav", noiseBuffer(1, 7, 3))};
    std::atomic<int> soundingBlocks = 0;
    const std::jthread audio([&](const std::stop_token& stop) {
        juce::AudioBuffer<float> block(2, 256);
        juce::MidiBuffer midi;
        for (; !stop.stop_requested(); juce::Thread::sleep(5)) {
            block.clear();
            block.setSample(0, 0, 0.5F);
            host.processor->processBlock(block, midi);
            soundingBlocks += block.getMagnitude(1, 255) > 0 ? 1 : 0;
        }
    });

    for (int round = 0; round < 100; ++round) {
        const auto file = [&](int offset) {
            return files.at(static_cast<std::size_t>(round + offset) % files.size());
        };
        host.processor->instance().load({{file(0)}});
        host.open();
        host.press('1' + round % 3);
        pause(round % 5 * 10);
        host.drop(file(2));
        host.editor->model().adjust(Setting::decay, real(20 + round % 70));
        if (round % 10 == 3)
            host.find<juce::Button>("Preset")->onClick();
        pause(round % 3 * 5);
        host.editor.reset();
    }
    pause(100);
    CHECK(soundingBlocks > 100);
    CHECK(host.processor->getActiveEditor() == nullptr);
    CHECK(juce::Desktop::getInstance().getNumComponents() == 0);
}
