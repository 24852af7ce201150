#include "Editor/Banner.h"

#include "Editor/Look.h"
#include "Editor/Wording.h"
#include "Files/ResponseLoader.h"

namespace longtail {
namespace {

constexpr int patienceTicks = Model::ticksPerSecond / 5; ///< A quicker load would only flash.
constexpr int textLeft = 38;

bool isLoading(const Status& status) {
    return status.activity == Status::Activity::reading || status.activity == Status::Activity::preparing;
}

} // namespace

juce::PopupMenu layoutMenu(const ResponseSource& source, std::size_t channels,
                           const std::function<void(const ResponseSource&)>& chosen) {
    juce::PopupMenu menu;
    menu.addSectionHeader("Read the channels as");
    using enum Layout;
    for (const Layout layout : {automatic, parallel, trueStereo, fuma, ambix, matrix}) {
        const bool needsFour = layout == trueStereo || layout == fuma || layout == ambix;
        menu.addItem(toJuce(wording::layoutName(layout)), !needsFour || channels == 4 || channels == 0,
                     source.layout == layout && !source.channel, [=] { chosen({source.files, layout}); });
    }
    juce::PopupMenu single;
    for (std::size_t channel = 0; channel < std::max<std::size_t>(channels, 1); ++channel)
        single.addItem("Channel " + juce::String(channel + 1), true, source.channel == channel,
                       [=] { chosen({source.files, automatic, channel}); });
    menu.addSubMenu("One channel alone", single, channels != 1, nullptr, source.channel.has_value());
    return menu;
}

Banner::Banner(Model& model) : Watcher(model) {
    setMouseClickGrabsKeyboardFocus(false);
    addAll(*this, {&action_, &close_});
    action_.onClick = [this] { act(); };
    close_.onClick = [this] { dismiss(); };
}

std::string Banner::warnings() const {
    std::string text;
    if (const std::optional<StoredResponse>& stored = model_.status().stored)
        for (const std::string& warning : stored->warnings)
            text += (text.empty() ? "" : " ") + wording::sentence(warning);
    return text;
}

std::pair<Banner::Topic, Message> Banner::pressing() const {
    using enum Message::Kind;
    const Status& status = model_.status();
    if (isLoading(status) && loadingTicks_ >= patienceTicks) {
        const char* step = status.activity == Status::Activity::reading ? "Reading " : "Preparing ";
        return {Topic::loading, {news, step + wording::title(status.requested) + "…"}};
    }
    if (!status.error.empty())
        return {Topic::failure,
                {error, wording::sentence(status.error) +
                            (status.playsResponse ? " The response before it plays on." : "")}};
    if (const Message& message = model_.message(); !message.text.empty())
        return {Topic::message, {message.kind, wording::sentence(message.text)}};
    if (!status.notice.empty() && status.notice != dismissedNotice_)
        return {Topic::notice, {warning, wording::sentence(status.notice)}};
    if (const std::string text = warnings(); !text.empty() && text != dismissedWarnings_)
        return {Topic::warnings, {warning, text}};
    return {Topic::none, {}};
}

void Banner::update() {
    const Status& status = model_.status();
    if (status.notice.empty())
        dismissedNotice_.clear();
    const auto [topic, message] = pressing();
    if (topic == topic_ && message == shown_)
        return;
    topic_ = topic;
    shown_ = message;

    const bool missing = topic == Topic::notice && status.keeping == Status::Keeping::missing;
    action_.setButtonText(toJuce(missing ? "Locate…" : "Load as…"));
    action_.setTitle(action_.getButtonText());
    action_.setVisible(missing || (topic == Topic::failure && status.errorIsMisfit));
    close_.setVisible(topic != Topic::loading && !missing);
    setTitle(toJuce(shown_.text));
    setVisible(topic != Topic::none);
    arrange();
    if (isShowing())
        juce::AccessibilityHandler::postAnnouncement(
            getTitle(), juce::AccessibilityHandler::AnnouncementPriority::medium);
}

void Banner::tick() {
    loadingTicks_ = isLoading(model_.status()) ? loadingTicks_ + 1 : 0;
    if (loadingTicks_ == patienceTicks)
        update();
    if (topic_ == Topic::loading)
        repaint(0, 0, textLeft, getHeight());
}

void Banner::act() {
    const Status& status = model_.status();
    if (topic_ == Topic::notice) {
        model_.choose(Model::Choice::one, "Locate " + toJuce(status.responseName), {}, responseExtensions(),
                      [this](const auto& files) { model_.instance().relocate(files[0]); });
        return;
    }
    juce::PopupMenu menu =
        layoutMenu(status.requested, 0, [this](const auto& source) { model_.load(source); });
    menu.addSeparator();
    menu.addItem("Open it without playing it",
                 [this, source = status.requested] { model_.load(source, Instance::Misfit::keep); });
    action_.show(menu);
}

void Banner::dismiss() {
    if (topic_ == Topic::failure)
        model_.instance().dismissError();
    else if (topic_ == Topic::message)
        model_.tell({});
    else if (topic_ == Topic::notice)
        dismissedNotice_ = model_.status().notice;
    else
        dismissedWarnings_ = warnings();
    update();
}

void Banner::setRoom(Area room) {
    room_ = room;
    arrange();
}

void Banner::arrange() {
    const int buttons =
        12 + (close_.isVisible() ? 32 : 0) + (action_.isVisible() ? action_.idealWidth() + 4 : 0);
    text_ = paragraph(toJuce(shown_.text), real(std::max(room_.getWidth() - textLeft - buttons, 40)));
    const int height = std::min(std::max(juce::roundToInt(text_.getHeight()) + 22, 40), room_.getHeight());
    const int width = std::min(juce::roundToInt(text_.getWidth()) + textLeft + buttons + 6, room_.getWidth());
    setBounds(room_.withTop(room_.getBottom() - height).withSizeKeepingCentre(width, height));
    Area row = getLocalBounds().withSizeKeepingCentre(width - 14, 26);
    if (close_.isVisible())
        placeRight(close_, row);
    placeRight(action_, row);
    repaint();
}

void Banner::paint(juce::Graphics& g) {
    const Box box = getLocalBounds().toFloat();
    const juce::Colour colour = shown_.kind == Message::Kind::error  ? theme::alarm
                                : shown_.kind == Message::Kind::news ? theme::teal
                                                                     : theme::amber;
    g.setColour(theme::panel.interpolatedWith(colour, 0.09F));
    g.fillRoundedRectangle(box, 7);
    g.setColour(colour.withAlpha(0.7F));
    g.drawRoundedRectangle(box.reduced(0.5F), 7, 1);
    text_.draw(
        g, box.withTrimmedLeft(textLeft).withTop(std::max((box.getHeight() - text_.getHeight()) / 2, 4.0F)));

    const Box badge = Box(16, 16).withCentre({20, box.getCentreY()});
    g.setColour(colour);
    if (topic_ == Topic::loading) {
        juce::Path arc;
        arc.addCentredArc(badge.getCentreX(), badge.getCentreY(), 7, 7, real(loadingTicks_) / 5, 0, 4.5F,
                          true);
        g.strokePath(arc, {2, juce::PathStrokeType::curved, juce::PathStrokeType::rounded});
        return;
    }
    g.fillEllipse(badge);
    drawIcon(g, shown_.kind == Message::Kind::news ? "M7 12.5 L10.5 16 L17 8.5" : "M12 6 V13 M12 17.4 V17.6",
             badge, theme::well);
}

} // namespace longtail
