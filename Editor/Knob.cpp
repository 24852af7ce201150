#include "Editor/Knob.h"

#include "Editor/Wording.h"

namespace longtail {
namespace {

constexpr float sweep = 2.4F; ///< Radians to either side of the top.
constexpr int lineHeight = 18;

/// Whether it changes the sound as the others now stand.
bool matters(Setting setting, const Settings& settings) {
    switch (setting) {
    case Setting::predelay:
        return !settings.isOn(Setting::predelaySync);
    case Setting::tempo:
        return settings.isOn(Setting::predelaySync);
    case Setting::lowCrossover:
        return settings.isOn(Setting::lowDamping);
    case Setting::highCrossover:
        return settings.isOn(Setting::highDamping);
    default:
        return true;
    }
}

void strokeArc(juce::Graphics& g, Box circle, float from, float to, float thickness, juce::Colour colour) {
    juce::Path arc;
    arc.addArc(circle.getX(), circle.getY(), circle.getWidth(), circle.getHeight(), from, to, true);
    g.setColour(colour);
    g.strokePath(arc, {thickness, juce::PathStrokeType::curved, juce::PathStrokeType::rounded});
}

} // namespace

Knob::Knob(Model& model, Setting setting, juce::String label, juce::Colour accent)
    : Slider(RotaryVerticalDrag, NoTextBox), Watcher(model), row_(info(setting)), label_(std::move(label)),
      accent_(accent) {
    setRange(row_.lowest, row_.highest);
    setSkewFactorFromMidPoint(row_.centre);
    setTitle(toJuce(row_.name));
    setTooltip(toJuce(row_.help) + ".\n" + toJuce(describeRange(setting)) + ". Double-click to reset.");
    setWantsKeyboardFocus(true);
    setRepaintsOnMouseActivity(true);

    value_.setFont(theme::regular(13.5F));
    value_.setJustificationType(juce::Justification::centred);
    value_.setBorderSize({});
    value_.setEditable(true);
    value_.setWantsKeyboardFocus(false);
    value_.setTitle(getTitle() + " value");
    value_.setTooltip("Click to type a value");
    value_.setMouseCursor(juce::MouseCursor::IBeamCursor);
    value_.onEditorShow = [this] {
        value_.getCurrentTextEditor()->setJustification(juce::Justification::centred);
        value_.getCurrentTextEditor()->setIndents(0, 0);
    };
    value_.onEditorHide = [self = SafePointer<Knob>(this)] {
        juce::MessageManager::callAsync([self] {
            if (self && self->isShowing() && !dynamic_cast<juce::TextEditor*>(getCurrentlyFocusedComponent()))
                self->grabKeyboardFocus();
        });
    };
    value_.onTextChange = [this] {
        model_.set(row_.setting, parse(value_.getText()));
        update();
    };
    addAndMakeVisible(value_);
}

void Knob::update() {
    const float value = model_.settings()[row_.setting];
    setValue(value, juce::dontSendNotification);
    if (!value_.isBeingEdited())
        value_.setText(getTextFromValue(value), juce::dontSendNotification);
    if (const bool now = matters(row_.setting, model_.settings()); std::exchange(matters_, now) != now)
        repaint();
    value_.setColour(juce::Label::textColourId, matters_ ? theme::text : theme::faint);
}

void Knob::valueChanged() {
    model_.adjust(row_.setting, real(getValue()));
}

juce::String Knob::getTextFromValue(double value) {
    return toJuce(formatSetting(row_.setting, real(value)));
}

double Knob::getValueFromText(const juce::String& text) {
    return parse(text);
}

float Knob::parse(const juce::String& text) {
    try {
        return parseSetting(row_.setting, text.toStdString());
    } catch (const Error& error) {
        std::string why = error.what();
        if (why.starts_with(row_.id))
            why.replace(0, row_.id.size(), row_.name);
        model_.tell({Message::Kind::hint, why});
        return model_.settings()[row_.setting];
    }
}

void Knob::moveTo(double position) {
    const double value = proportionOfLengthToValue(std::clamp(position, 0.0, 1.0));
    model_.adjust(row_.setting, roundToStep(row_.setting, value));
}

void Knob::nudge(double distance) {
    const double before = getValue();
    moveTo(valueToProportionOfLength(before) + distance);
    if (getValue() == before && distance != 0)
        model_.adjust(row_.setting, real(before + std::copysign(row_.step, distance)));
}

void Knob::type(const juce::String& start) {
    value_.showEditor();
    if (juce::TextEditor* field = value_.getCurrentTextEditor(); field && start.isNotEmpty())
        field->insertTextAtCaret(start);
}

bool Knob::keyPressed(const juce::KeyPress& key) {
    using Key = juce::KeyPress;
    if (key.getModifiers().isCommandDown())
        return false;
    const double step = key.getModifiers().isShiftDown() ? 0.001 : 0.01;
    const juce::String letter = juce::String::charToString(key.getTextCharacter());
    if (key.isKeyCode(Key::upKey) || key.isKeyCode(Key::rightKey))
        nudge(step);
    else if (key.isKeyCode(Key::downKey) || key.isKeyCode(Key::leftKey))
        nudge(-step);
    else if (key.isKeyCode(Key::pageUpKey) || key.isKeyCode(Key::pageDownKey))
        nudge(key.isKeyCode(Key::pageUpKey) ? 0.1 : -0.1);
    else if (key.isKeyCode(Key::homeKey) || key.isKeyCode(Key::endKey))
        moveTo(key.isKeyCode(Key::homeKey) ? 0 : 1);
    else if (key.isKeyCode(Key::deleteKey) || key.isKeyCode(Key::backspaceKey))
        model_.set(row_.setting, row_.neutral);
    else if (key.isKeyCode(Key::returnKey))
        type("");
    else if (letter.containsAnyOf("0123456789+-."))
        type(letter);
    else
        return false;
    return true;
}

void Knob::mouseDown(const juce::MouseEvent& event) {
    dragPosition_ = valueToProportionOfLength(getValue());
    dragPoint_ = event.position;
}

void Knob::mouseDrag(const juce::MouseEvent& event) {
    if (!event.mouseWasDraggedSinceMouseDown())
        return;
    const juce::Point<float> moved = event.position - std::exchange(dragPoint_, event.position);
    const double pixels = event.mods.isShiftDown() ? 2000 : 220;
    dragPosition_ = std::clamp(dragPosition_ + (moved.x - moved.y) / pixels, 0.0, 1.0);
    moveTo(dragPosition_);
}

void Knob::mouseUp(const juce::MouseEvent& /*event*/) {
    model_.endGesture();
}

void Knob::mouseDoubleClick(const juce::MouseEvent& /*event*/) {
    model_.set(row_.setting, row_.neutral);
}

void Knob::mouseWheelMove(const juce::MouseEvent& event, const juce::MouseWheelDetails& wheel) {
    nudge((wheel.isReversed ? -wheel.deltaY : wheel.deltaY) * (event.mods.isShiftDown() ? 0.01 : 0.1));
}

void Knob::focusGained(FocusChangeType /*cause*/) {
    repaint();
}

void Knob::focusLost(FocusChangeType /*cause*/) {
    repaint();
}

void Knob::resized() {
    value_.setBounds(getLocalBounds().removeFromBottom(lineHeight));
}

void Knob::paint(juce::Graphics& g) {
    Box box = getLocalBounds().toFloat().withTrimmedBottom(lineHeight - 3);
    const bool focused = hasKeyboardFocus(true);
    theme::write(g, label_, box.removeFromTop(lineHeight), theme::regular(13),
                 focused ? accent_ : theme::muted, juce::Justification::centred);
    const float size = std::min(box.getWidth() * 0.7F, box.getHeight() - 12);
    const Box ring = box.withSizeKeepingCentre(size, size).translated(0, 1);
    const auto angleOf = [&](double value) { return sweep * real(2 * valueToProportionOfLength(value) - 1); };
    const float angle = angleOf(getValue());

    // The lit arc is how far the setting is from doing nothing; for these, it is the value itself.
    const bool fromLowest = row_.setting == Setting::mix || row_.setting == Setting::tempo ||
                            row_.setting == Setting::lowCrossover || row_.setting == Setting::highCrossover;
    const float origin = fromLowest ? -sweep : angleOf(row_.neutral);
    const juce::Colour lit = matters_ ? accent_ : theme::faint.darker(0.5F);
    strokeArc(g, ring, -sweep, sweep, 3, theme::line);
    if (matters_)
        strokeArc(g, ring, origin, angle, 7, lit.withAlpha(0.14F));
    strokeArc(g, ring, origin, angle, 3, lit);
    g.fillEllipse(Box(4, 4).withCentre(ring.getCentre().getPointOnCircumference(size / 2, angle)));

    const Box cap = ring.reduced(6);
    g.setColour(juce::Colours::black.withAlpha(0.35F));
    g.fillEllipse(cap.translated(0, 2).expanded(0.5F));
    const juce::Colour face = theme::raised.brighter(isMouseOverOrDragging() ? 0.3F : 0.18F);
    g.setGradientFill(juce::ColourGradient::vertical(face, theme::raised.darker(0.25F), cap));
    g.fillEllipse(cap);
    g.setColour(focused ? accent_.withAlpha(0.8F) : juce::Colours::white.withAlpha(0.08F));
    g.drawEllipse(cap.reduced(0.5F), 1);

    juce::Path pointer;
    pointer.addRoundedRectangle(-1.1F, 3 - cap.getHeight() / 2, 2.2F, cap.getHeight() * 0.28F, 1.1F);
    g.setColour(matters_ ? theme::text : theme::faint);
    g.fillPath(pointer, juce::AffineTransform::rotation(angle).translated(cap.getCentre()));
}

SettingChip::SettingChip(Model& model, Setting setting, juce::String label, Style style)
    : Chip(toJuce(info(setting).name), toJuce(info(setting).help), style), Watcher(model),
      row_(info(setting)), label_(std::move(label)) {
    setToggleable(row_.kind == SettingInfo::Kind::toggle);
    onClick = [this] {
        if (row_.kind == SettingInfo::Kind::toggle)
            model_.set(row_.setting, 1 - model_.settings()[row_.setting]);
        else
            show(menuFor(model_, row_.setting));
    };
    setButtonText(label_);
}

void SettingChip::update() {
    const bool on = model_.settings().isOn(row_.setting);
    setLit(on);
    if (row_.kind == SettingInfo::Kind::choice)
        setButtonText(on ? toJuce(formatSetting(row_.setting, model_.settings()[row_.setting])) : label_);
}

juce::PopupMenu SettingChip::menuFor(Model& model, Setting setting) {
    juce::PopupMenu menu;
    menu.addSectionHeader(toJuce(info(setting).name));
    for (std::size_t index = 0; index < info(setting).choices.size(); ++index)
        menu.addItem(toJuce(wording::capitalised(std::string(info(setting).choices[index]))), true,
                     model.settings()[setting] == real(index),
                     [&model, setting, index] { model.set(setting, real(index)); });
    return menu;
}

} // namespace longtail
