#include "Editor/Controls.h"

namespace longtail {
namespace {

constexpr int headingHeight = 34;
constexpr int margin = 6;

void drawGroup(juce::Graphics& g, const juce::Component& group, juce::Colour accent) {
    theme::drawPanel(g, group.getLocalBounds());
    theme::write(g, group.getTitle().toUpperCase(),
                 group.getLocalBounds().removeFromTop(headingHeight).reduced(12, 0).toFloat(),
                 theme::caption(), accent);
}

} // namespace

ControlGroup::ControlGroup(Model& model, const juce::String& heading, juce::Colour accent,
                           std::initializer_list<std::pair<Setting, const char*>> knobs,
                           std::optional<std::pair<Setting, const char*>> chip)
    : accent_(accent) {
    setTitle(heading);
    for (const auto& [setting, label] : knobs)
        addAll(*this, {knobs_.add(new Knob(model, setting, label, accent))});
    if (!chip)
        return;
    const bool menu = info(chip->first).kind == SettingInfo::Kind::choice;
    addAll(*this, {&chip_.emplace(model, chip->first, chip->second,
                                  Chip::Style{.menu = menu, .accent = accent, .textHeight = 12.5F})});
}

void ControlGroup::paint(juce::Graphics& g) {
    drawGroup(g, *this, accent_);
}

void ControlGroup::resized() {
    Area area = getLocalBounds();
    Area heading = area.removeFromTop(headingHeight).reduced(7, 7);
    if (chip_)
        chip_->setBounds(heading.removeFromRight(knobCount() > 2 ? 62 : 54));
    area = area.reduced(margin, 0).withTrimmedBottom(8);
    const int widest = getParentWidth() / 15; // So that a roomy group's dials match the others.
    for (int index = 0; index < knobCount(); ++index) {
        const Area cell = area.removeFromLeft(area.getWidth() / (knobCount() - index));
        knobs_[index]->setBounds(
            cell.withSizeKeepingCentre(std::min(cell.getWidth(), widest), cell.getHeight()));
    }
}

using enum Setting;

Controls::Controls(Model& model)
    : groups_{
          {{model,
            "Shape",
            theme::amber,
            {{start, "Start"}, {end, "End"}, {attack, "Attack"}, {decay, "Decay"}, {stretch, "Stretch"}},
            {{reverse, "Reverse"}}},
           {model,
            "Damping",
            theme::rose,
            {{lowDamping, "Low"}, {lowCrossover, "Below"}, {highDamping, "High"}, {highCrossover, "Above"}}},
           {model,
            "Pre-delay",
            theme::violet,
            {{predelay, "Time"}, {tempo, "Tempo"}},
            {{predelaySync, "Sync"}}},
           {model,
            "Tone",
            theme::teal,
            {{lowCut, "Low cut"}, {highCut, "High cut"}, {width, "Width"}},
            {{invert, "Invert"}}}}} {
    for (ControlGroup& group : groups_)
        addAll(*this, {&group});
}

void Controls::resized() {
    const auto weightOf = [](const ControlGroup& group) { return std::max(4 * group.knobCount(), 9) + 1; };
    int weight = 0;
    for (const ControlGroup& group : groups_)
        weight += weightOf(group);
    Area area = getLocalBounds().withTrimmedRight(-theme::gap);
    for (ControlGroup& group : groups_) {
        group.setBounds(
            area.removeFromLeft(area.getWidth() * weightOf(group) / weight).withTrimmedRight(theme::gap));
        weight -= weightOf(group);
    }
}

OutputPanel::OutputPanel(Model& model)
    : Watcher(model), meters_(model), mix_(model, mix, "Mix", theme::amber),
      gain_(model, gain, "Gain", theme::amber) {
    setTitle("Output");
    addAll(*this, {&meters_, &mix_, &gain_, &lock_});
    lock_.setToggleable(true);
    lock_.onClick = [this] { model_.instance().setMixLocked(!model_.status().mixLocked); };
}

void OutputPanel::update() {
    lock_.setLit(model_.status().mixLocked);
}

void OutputPanel::paint(juce::Graphics& g) {
    drawGroup(g, *this, theme::muted);
}

void OutputPanel::resized() {
    Area area = getLocalBounds().withTrimmedTop(headingHeight).reduced(margin, 0).withTrimmedBottom(8);
    const bool tall = getHeight() > 400;
    gain_.setBounds(area.removeFromBottom(tall ? 92 : 82).reduced(16, 0));
    area.removeFromBottom(4);
    mix_.setBounds(area.removeFromBottom(tall ? 116 : 96).reduced(4, 0));
    lock_.setBounds(getWidth() - 32, mix_.getY() - 2, 24, 22);
    meters_.setBounds(area.reduced(margin, 0).withTrimmedBottom(10));
}

} // namespace longtail
