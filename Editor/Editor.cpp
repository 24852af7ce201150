#include "Editor/Editor.h"

#include "Editor/Browser.h"
#include "Editor/Controls.h"
#include "Editor/Display.h"
#include "Editor/Header.h"
#include "Editor/Look.h"
#include "Editor/StatusStrip.h"

namespace longtail {
namespace {

constexpr int leastWidth = 960;
constexpr int leastHeight = 590;
constexpr int mostSize = 4000;
constexpr int leastZoom = 75;
constexpr int mostZoom = 200;
constexpr int zoomStep = 25;

} // namespace

/// Everything in the window, laid out as if there were no zoom.
class Editor::Parts final : public juce::Component {
public:
    Parts(Host& host, const BarMaker& makeBar)
        : model(host), bar(makeBar ? makeBar(model) : nullptr),
          barHeight(bar ? bar->getHeight() + theme::gap : 0) {
        setOpaque(true);
        addAll(*this, {&header, &browser, &display, &controls, &output});
        if (bar)
            addAll(*this, {bar.get()});
        addAll(*this, {&strip});
        display.previous.onClick = [this] { browser.step(-1); };
        display.next.onClick = [this] { browser.step(1); };
        model.refresh();
    }

    void paint(juce::Graphics& g) override { g.fillAll(theme::window); }

    void resized() override {
        Area area = getLocalBounds().reduced(10, 0);
        header.setBounds(area.removeFromTop(50));
        strip.setBounds(area.removeFromBottom(32));
        if (bar)
            bar->setBounds(area.removeFromBottom(barHeight).withTrimmedTop(theme::gap));
        controls.setBounds(area.removeFromBottom(std::clamp(area.getHeight() / 4, 128, 146)));
        area.removeFromBottom(theme::gap);
        browser.setBounds(area.removeFromLeft(std::clamp(area.getWidth() / 5, 196, 320)));
        output.setBounds(area.removeFromRight(124));
        display.setBounds(area.reduced(theme::gap, 0));
    }

    juce::SharedResourcePointer<Look> look;
    Model model;
    Header header{model};
    Browser browser{model};
    Display display{model};
    Controls controls{model};
    OutputPanel output{model};
    StatusStrip strip{model};
    std::unique_ptr<juce::Component> bar;
    int barHeight;
    juce::TooltipWindow tooltips{this};
};

Editor::Editor(juce::AudioProcessor& owner, Host& host, const BarMaker& makeBar)
    : AudioProcessorEditor(owner), parts_(std::make_unique<Parts>(host, makeBar)) {
    setTitle("Longtail");
    setOpaque(true);
    setWantsKeyboardFocus(true);
    addAll(*this, {parts_.get()});
    parts_->addMouseListener(this, true);
    parts_->header.zoom.onClick = [this] { showZooms(); };
    setResizable(true, !makeBar); // The app's window has a frame to drag.
    setZoom(model().preferences().zoomPercent);
}

Editor::~Editor() {
    juce::PopupMenu::dismissAllActiveMenus();
}

Model& Editor::model() {
    return parts_->model;
}

namespace {

/// The room that a window has on its screen, less a frame.
Area screenOf(const juce::Component& window) {
    const auto* display =
        juce::Desktop::getInstance().getDisplays().getDisplayForRect(window.getScreenBounds());
    return display ? display->userArea.withTrimmedTop(40) : Area(2 * mostSize, 2 * mostSize);
}

} // namespace

bool Editor::fitsScreen(int zoomPercent) const {
    const Area screen = screenOf(*this);
    return zoomPercent <= 100 ||
           (leastWidth * zoomPercent / 100 <= screen.getWidth() &&
            (leastHeight + parts_->barHeight) * zoomPercent / 100 <= screen.getHeight());
}

void Editor::setZoom(int percent) {
    percent = std::clamp(percent, leastZoom, mostZoom);
    while (!fitsScreen(percent)) // The project may come from a larger screen.
        percent -= zoomStep;
    Preferences preferences = model().preferences();
    preferences.zoomPercent = percent;
    model().prefer(preferences);
    parts_->header.zoom.setButtonText(juce::String(percent) + " %");
    parts_->setTransform(juce::AffineTransform::scale(real(percent) / 100));

    const auto zoomed = [&](int size) { return (std::clamp(size, 0, mostSize) * percent + 99) / 100; };
    const Area screen = screenOf(*this);
    const Area least(zoomed(leastWidth), zoomed(leastHeight + parts_->barHeight));
    const int height = zoomed(std::min(preferences.height, mostSize) + parts_->barHeight);
    getConstrainer()->setSizeLimits(least.getWidth(), least.getHeight(), zoomed(mostSize), zoomed(mostSize));
    setSize(std::max(std::min(zoomed(preferences.width), screen.getWidth()), least.getWidth()),
            std::max(std::min(height, screen.getHeight()), least.getHeight()));
    resized();
}

void Editor::showZooms() {
    juce::PopupMenu menu;
    for (int percent = leastZoom; percent <= mostZoom; percent += zoomStep)
        menu.addItem(juce::String(percent) + " %", fitsScreen(percent),
                     percent == model().preferences().zoomPercent, [this, percent] { setZoom(percent); });
    parts_->header.zoom.show(menu);
}

void Editor::resized() {
    if (getLocalBounds().isEmpty())
        return;
    Preferences preferences = model().preferences();
    const auto unzoomed = [&](int size) {
        return (size * 100 + preferences.zoomPercent - 1) / preferences.zoomPercent;
    };
    parts_->setSize(unzoomed(getWidth()), unzoomed(getHeight()));
    preferences.width = getWidth() * 100 / preferences.zoomPercent;
    preferences.height = getHeight() * 100 / preferences.zoomPercent - parts_->barHeight;
    model().prefer(preferences);
}

/// A click on anything that takes no keys gives them back to the window's shortcuts.
void Editor::mouseDown(const juce::MouseEvent& event) {
    if (!event.eventComponent->getMouseClickGrabsKeyboardFocus() &&
        !isCurrentlyBlockedByAnotherModalComponent())
        grabKeyboardFocus();
}

bool Editor::keyPressed(const juce::KeyPress& key) {
    const int code = key.getModifiers().isCommandDown() ? key.getKeyCode() : 0;
    const auto is = [&](juce::juce_wchar letter) {
        return juce::CharacterFunctions::toLowerCase(static_cast<juce::juce_wchar>(code)) == letter;
    };
    if (parts_->bar && parts_->bar->keyPressed(key))
        return true;
    if (code == juce::KeyPress::upKey || code == juce::KeyPress::downKey)
        parts_->browser.step(code == juce::KeyPress::upKey ? -1 : 1);
    else if (is('y') || (is('z') && key.getModifiers().isShiftDown()))
        model().redo();
    else if (is('z'))
        model().undo();
    else if (is('o'))
        parts_->browser.chooseFiles();
    else if (is('f'))
        parts_->browser.search();
    else if (is('s'))
        parts_->header.savePresetAs();
    else if (is('1') || is('2') || is('3'))
        parts_->display.showView(code - '1');
    else if (is('+') || is('=') || is('-'))
        setZoom(model().preferences().zoomPercent + (is('-') ? -zoomStep : zoomStep));
    else
        return false;
    return true;
}

void Editor::fileDragEnter(const juce::StringArray& /*files*/, int /*x*/, int /*y*/) {
    parts_->display.invite(true);
}

void Editor::fileDragExit(const juce::StringArray& /*files*/) {
    parts_->display.invite(false);
}

void Editor::filesDropped(const juce::StringArray& files, int /*x*/, int /*y*/) {
    parts_->display.invite(false);
    if (juce::File(files[0]).isDirectory())
        parts_->browser.enter(toPath(files[0]));
    else
        model().open(toPaths(files));
}

} // namespace longtail
