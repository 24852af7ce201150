#include "Editor/Display.h"

#include "Editor/Knob.h"
#include "Editor/Wording.h"

namespace longtail {
namespace {

const Chip::Style tab{.filled = false, .textHeight = 13.5F};
const Chip::Style fact{.filled = false, .menu = true};

} // namespace

Display::Display(Model& model)
    : Watcher(model), waveform_(model), spectrum_(model), paths_(model),
      tabs_{{{"Waveform", "The level over time, with handles for the trim and the envelope (Ctrl+1)", tab},
             {"Spectrum", "The spectrogram, the gain and the RT60 of each octave (Ctrl+2)", tab},
             {"Paths", "The path from each input to each output (Ctrl+3)", tab}}},
      layout_("Layout", "", fact),
      gain_("Applied gain", "The gain that normalising has applied. " + toJuce(info(Setting::normalize).help),
            fact),
      banner_(model) {
    addAll(*this, {&previous, &next, &tabs_[0], &tabs_[1], &tabs_[2], &layout_, &gain_});
    for (int index = 0; Chip& chip : tabs_) {
        chip.setToggleable(true);
        chip.onClick = [this, index] { showView(index); };
        ++index;
    }
    for (View* view : views_)
        addChildComponent(view);
    addChildComponent(banner_);
    showView(model_.preferences().view);

    layout_.onClick = [this] {
        const Status& status = model_.status();
        if (status.stored && status.stored->routing) {
            model_.tell({Message::Kind::hint, "A routing file sets its own layout"});
            return;
        }
        layout_.show(layoutMenu(status.source, status.stored ? status.stored->channels.size() : 0,
                                [this](const ResponseSource& source) {
                                    model_.instance().setLayout(source.layout, source.channel);
                                }));
    };
    gain_.onClick = [this] { gain_.show(SettingChip::menuFor(model_, Setting::normalize)); };
}

void Display::showView(int index) {
    Preferences preferences = model_.preferences();
    preferences.view = std::clamp(index, 0, 2);
    model_.prefer(preferences);
    for (std::size_t each = 0; each < views_.size(); ++each) {
        views_[each]->setVisible(std::cmp_equal(each, preferences.view));
        tabs_[each].setLit(views_[each]->isVisible());
    }
}

/// Loading a matrix shows its paths, and loading a room after it goes back to the waveform.
void Display::followShape() {
    const std::optional<ShapedResponse>& shaped = model_.status().shaped;
    if (!shaped)
        return;
    const bool isMatrix = shaped->layout.layout == Layout::matrix && shaped->response.paths().size() > 4;
    if (std::exchange(wasMatrix_, isMatrix) == !isMatrix && isMatrix != paths_.isVisible())
        showView(isMatrix ? 2 : 0);
}

void Display::update() {
    const Status& status = model_.status();
    const std::optional<ShapedResponse>& shaped = status.shaped;
    followShape();
    const double seconds =
        shaped ? static_cast<double>(shaped->response.frames()) / shaped->response.sampleRateHz() : 0;
    const Words words{toJuce(wording::title(status.source)), toJuce(wording::duration(seconds)),
                      toJuce(wording::rates(status)), toJuce(wording::layout(status)),
                      toJuce(wording::decibels(shaped ? shaped->appliedGainDb : 0))};
    layout_.setEnabled(status.stored.has_value());
    layout_.setTooltip(
        "How the channels are read" +
        toJuce(shaped ? ". Now " + wording::layout(status) + ": " + shaped->layout.reason : ""));
    if (std::exchange(words_, words) == words)
        return;
    setTitle(words.title);
    setDescription(words.length + ", " + words.rate);
    layout_.setButtonText(words.layout);
    gain_.setButtonText(words.gain);
    resized();
    repaint(0, 0, getWidth(), waveform_.getY());
}

juce::String Display::getTooltip() {
    const Status& status = model_.status();
    if (!titleArea_.contains(getMouseXYRelative()) || status.keeping == Status::Keeping::builtin)
        return {};
    juce::StringArray lines;
    for (const std::filesystem::path& file : status.source.files)
        lines.add(pathText(file));
    lines.add(status.keeping == Status::Keeping::embedded
                  ? "Its samples are saved with the project."
                  : "It is too large to save with the project, which needs the files.");
    return lines.joinIntoString("\n");
}

void Display::invite(bool inviting) {
    inviting_ = inviting;
    repaint();
}

void Display::resized() {
    Area area = getLocalBounds().reduced(theme::gap);
    titleArea_ = area.removeFromTop(32).withTrimmedLeft(8);
    Area row = titleArea_.reduced(0, 2);
    placeRight(next, row, 0);
    placeRight(previous, row);
    titleArea_.setRight(row.getRight());

    row = area.removeFromTop(48).withTrimmedTop(17).withHeight(24);
    Area tabs = row.withY(row.getY() - 2).withHeight(26);
    for (const std::size_t index : {2U, 1U, 0U})
        placeRight(tabs_.at(index), tabs, 2);
    row.setRight(tabs.getRight());
    row.removeFromLeft(8);

    const int spacing = getWidth() > 700 ? 18 : 2;
    const auto widthOf = [](const juce::String& text) { return theme::regular().getStringWidth(text); };
    lengthArea_ = row.removeFromLeft(58 + spacing);
    rateArea_ = row.removeFromLeft(widthOf(words_.rate) + 6 + spacing);
    layout_.setBounds(
        row.removeFromLeft(std::min(layout_.idealWidth(), row.getWidth() - gain_.idealWidth())));
    row.removeFromLeft(std::max(spacing - 12, 0));
    placeLeft(gain_, row);

    for (View* view : views_)
        view->setBounds(area);
    banner_.setRoom(area.withTrimmedLeft(58).withTrimmedRight(32).withTrimmedBottom(52));
}

void Display::paint(juce::Graphics& g) {
    theme::drawPanel(g, getLocalBounds());
    if (g.getClipBounds().getY() >= waveform_.getY())
        return;
    const juce::Font font = theme::strong(23);
    theme::write(g, theme::shortened(words_.title, font, real(titleArea_.getWidth() - 2)),
                 titleArea_.toFloat(), font, theme::text);
    const auto heading = [&](const char* text, int x) {
        theme::write(g, text, Area(x, lengthArea_.getY() - 12, 80, 14).toFloat(),
                     theme::caption().withHeight(10.5F), theme::faint);
    };
    heading("LENGTH", lengthArea_.getX());
    heading("RATE", rateArea_.getX());
    heading("LAYOUT", layout_.getX() + 9);
    heading("GAIN", gain_.getX() + 9);
    theme::write(g, words_.length, lengthArea_.toFloat(), theme::regular(), theme::text);
    theme::write(g, words_.rate, rateArea_.toFloat(), theme::regular(), theme::text);
}

void Display::paintOverChildren(juce::Graphics& g) {
    if (!inviting_)
        return;
    const Box box = waveform_.getBounds().toFloat();
    g.setColour(theme::well.withAlpha(0.8F));
    g.fillRoundedRectangle(box, 6);
    g.setColour(theme::amber);
    g.drawRoundedRectangle(box.reduced(1), 6, 2);
    theme::write(g, "Drop a response, a set, a routing file or a preset", box, theme::strong(18),
                 theme::amber, juce::Justification::centred);
}

} // namespace longtail
