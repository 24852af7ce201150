#include "Editor/WaveformView.h"

#include "Dsp/Levels.h"
#include "Editor/Wording.h"

namespace longtail {
namespace {

constexpr float rangeDb = 90;
constexpr std::array handles{Setting::start, Setting::end, Setting::attack, Setting::decay};

bool isTrim(Setting setting) {
    return setting == Setting::start || setting == Setting::end;
}

} // namespace

Background::Job WaveformView::measure(const ShapedResponse& shaped) {
    return [this, shaped, settings = model_.settings()] {
        return [this, outline = outlineOf(shaped, settings)] { outline_ = outline; };
    };
}

void WaveformView::update() {
    View::update();
    if (!std::exchange(settings_, model_.settings()).shapesLike(settings_))
        repaint();
}

Box WaveformView::plot() const {
    return juce::BorderSize<float>(18, 44, 24, 18).subtractedFrom(getLocalBounds().toFloat());
}

double WaveformView::seconds() const {
    return static_cast<double>(outline_.wholeFrames) / outline_.sampleRateHz;
}

float WaveformView::xOf(double position) const {
    return plot().getX() +
           plot().getWidth() * real(settings_.isOn(Setting::reverse) ? 1 - position : position);
}

double WaveformView::positionOf(std::size_t frame) const {
    return static_cast<double>(frame) / static_cast<double>(outline_.wholeFrames);
}

float WaveformView::envelopeY(double position) const {
    const Contour& contour = outline_.contour;
    const auto frame = static_cast<std::size_t>(position * static_cast<double>(outline_.wholeFrames));
    const double db = amplitudeToDb(contour.gainAt(std::max(frame, contour.firstFrame)));
    return plot().getY() + real(std::min(-db / rangeDb, 1.0)) * plot().getHeight() / 2;
}

WaveformView::Track WaveformView::trackOf(Setting setting) const {
    if (isTrim(setting))
        return {0, 0.01};
    const double onset = positionOf(outline_.contour.onsetFrame);
    if (setting == Setting::attack)
        return {onset, 0.001 / seconds()};
    const double last = std::max(settings_[Setting::start], settings_[Setting::end]) / 100.0;
    return {onset, 0.006 * std::max(last - onset, 1e-3)};
}

juce::Point<float> WaveformView::handle(Setting setting) const {
    const Track track = trackOf(setting);
    const double position = std::min(track.origin + track.scale * settings_[setting], 1.0);
    return {xOf(position), isTrim(setting) ? plot().getBottom() - 11 : envelopeY(position)};
}

void WaveformView::point(std::optional<Setting> setting) {
    if (std::exchange(pointed_, setting) == setting)
        return;
    setMouseCursor(setting ? juce::MouseCursor::LeftRightResizeCursor : juce::MouseCursor::NormalCursor);
    repaint();
}

void WaveformView::mouseMove(const juce::MouseEvent& event) {
    std::optional<Setting> nearest;
    float least = 12;
    for (const Setting setting : handles) {
        // A trim can be taken anywhere along its line, but gives way to a dot there.
        const float distance = isTrim(setting) ? std::abs(handle(setting).x - event.position.x) / 4 + 9
                                               : handle(setting).getDistanceFrom(event.position);
        if (distance < least) {
            least = distance;
            nearest = setting;
        }
    }
    point(nearest);
}

void WaveformView::mouseExit(const juce::MouseEvent& /*event*/) {
    point({});
}

void WaveformView::mouseDown(const juce::MouseEvent& event) {
    mouseMove(event);
    if (pointed_)
        grabOffset_ = handle(*pointed_).x - event.position.x;
}

void WaveformView::mouseDrag(const juce::MouseEvent& event) {
    if (!pointed_ || !event.mouseWasDraggedSinceMouseDown())
        return;
    const Track track = trackOf(*pointed_);
    const double position = (event.position.x + grabOffset_ - xOf(0)) / (xOf(1) - xOf(0));
    float value = roundToStep(*pointed_, (std::min(position, 1.0) - track.origin) / track.scale);
    constexpr float closestTrims = 0.1F;
    if (pointed_ == Setting::start)
        value = std::min(value, settings_[Setting::end] - closestTrims);
    if (pointed_ == Setting::end)
        value = std::max(value, settings_[Setting::start] + closestTrims);
    model_.adjust(*pointed_, value);
}

void WaveformView::mouseUp(const juce::MouseEvent& /*event*/) {
    model_.endGesture();
}

void WaveformView::mouseDoubleClick(const juce::MouseEvent& /*event*/) {
    if (pointed_)
        model_.set(*pointed_, info(*pointed_).neutral);
}

juce::String WaveformView::getTooltip() {
    return pointed_ ? toJuce(info(*pointed_).help) + ". Drag, or double-click to reset." : "";
}

void WaveformView::draw(juce::Graphics& g) {
    drawScale(g);
    drawSound(g);
    drawEnvelope(g);
    for (const Setting setting : handles)
        drawHandle(g, setting);
}

void WaveformView::drawScale(juce::Graphics& g) const {
    const Box box = plot();
    drawTimeAxis(g, box, seconds());
    for (int down = 0; real(down) < rangeDb; down += box.getHeight() > 160 ? 20 : 40)
        for (const float side : {-1.0F, 1.0F}) {
            const float y =
                std::round(box.getCentreY() + side * (1 - real(down) / rangeDb) * box.getHeight() / 2);
            g.setColour(juce::Colours::white.withAlpha(0.05F));
            g.fillRect(box.getX(), y, box.getWidth(), 1.0F);
            if (side < 0 || down > 0)
                label(g, down == 0 ? "0 dB" : toJuce("−") + juce::String(down),
                      {0, y - 8, box.getX() - 10, 16}, juce::Justification::centredRight);
        }
    if (outline_.outputs != 2)
        return;
    const Box corner = box.reduced(12, 4).withTrimmedBottom(1);
    label(g, "Left", corner, juce::Justification::topRight);
    label(g, "Right", corner, juce::Justification::bottomRight);
}

void WaveformView::drawSound(juce::Graphics& g) const {
    const Box box = plot();
    const auto mirror = settings_.isOn(Setting::reverse)
                            ? juce::AffineTransform::scale(-1, 1, box.getCentreX(), 0)
                            : juce::AffineTransform();
    g.setColour(theme::raised.withAlpha(0.9F));
    g.fillPath(shapeOf(outline_.whole[0], outline_.whole[1], box, rangeDb), mirror);

    const Box kept = box.withTrimmedLeft(box.getWidth() * real(positionOf(outline_.contour.firstFrame)))
                         .withWidth(box.getWidth() * real(positionOf(outline_.shapedFrames)));
    juce::Path shape = shapeOf(outline_.shaped[0], outline_.shaped[1], kept, rangeDb);
    shape.applyTransform(mirror);
    const Box colours = kept.transformedBy(mirror);
    const bool reversed = settings_.isOn(Setting::reverse);
    g.setGradientFill(reversed ? theme::tail(colours.getRight(), colours.getX())
                               : theme::tail(colours.getX(), colours.getRight()));
    g.fillPath(shape);

    // A shadow along the middle leaves the edge, which is what is read, the brightest.
    const juce::Colour dusk(0xff5a1f8c);
    juce::ColourGradient shade =
        juce::ColourGradient::vertical(dusk.withAlpha(0.0F), dusk.withAlpha(0.0F), box);
    shade.addColour(0.25, dusk.withAlpha(0.08F));
    shade.addColour(0.5, dusk.withAlpha(0.45F));
    shade.addColour(0.75, dusk.withAlpha(0.08F));
    g.setGradientFill(shade);
    g.fillPath(shape);
    g.setColour(theme::well.withAlpha(0.6F));
    g.fillRect(box.withHeight(1).withY(std::round(box.getCentreY())));
}

void WaveformView::drawEnvelope(juce::Graphics& g) const {
    constexpr int points = 240;
    const double first = positionOf(outline_.contour.onsetFrame);
    const double last = positionOf(std::max<std::size_t>(outline_.contour.endFrame, 1) - 1);
    juce::Path envelope;
    envelope.startNewSubPath(xOf(first), envelopeY(first));
    for (int index = 1; index <= points; ++index) {
        const double position = first + (last - first) * index / points;
        envelope.lineTo(xOf(position), envelopeY(position));
    }
    g.setColour(theme::text.withAlpha(0.6F));
    g.strokePath(envelope, juce::PathStrokeType(1.2F));
}

void WaveformView::drawHandle(juce::Graphics& g, Setting setting) const {
    const juce::Point<float> at = handle(setting);
    const bool pointed = pointed_ == setting;
    const juce::Colour colour = pointed ? juce::Colours::white : theme::text.darker(0.15F);
    const Box grip = isTrim(setting) ? Box(10, 22).withCentre(at) : Box(11, 11).withCentre(at);
    g.setColour(colour.withAlpha(pointed ? 1.0F : 0.55F));
    if (isTrim(setting))
        g.fillRect(plot().withX(at.x - 0.5F).withWidth(1));
    g.setColour(colour);
    g.fillRoundedRectangle(grip.expanded(pointed ? 1 : 0), isTrim(setting) ? 3 : 7);
    g.setColour(theme::well);
    if (isTrim(setting))
        for (const float offset : {-1.5F, 1.5F})
            g.fillRect(Box(1, 10).withCentre(at.translated(offset, 0)));
    else if (!pointed)
        g.fillEllipse(grip.reduced(2.2F));
    if (!pointed)
        return;

    const std::string value = isTrim(setting) ? wording::duration(seconds() * settings_[setting] / 100)
                                              : formatSetting(setting, settings_[setting]);
    const juce::String text = toJuce(info(setting).name) + "  " + toJuce(value);
    const juce::Font font = theme::regular(13);
    const Box bubble = Box(font.getStringWidthFloat(text) + 18, 22)
                           .withCentre(at.translated(0, isTrim(setting) ? -28 : 24))
                           .constrainedWithin(getLocalBounds().toFloat().reduced(4));
    g.setColour(theme::line);
    g.fillRoundedRectangle(bubble, 5);
    theme::write(g, text, bubble, font, theme::text, juce::Justification::centred);
}

} // namespace longtail
