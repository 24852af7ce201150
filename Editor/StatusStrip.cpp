#include "Editor/StatusStrip.h"

#include "Editor/Wording.h"

namespace longtail {
namespace {

const Chip::Style menuStyle{.filled = false, .menu = true, .textHeight = 13};

std::string latencyText(std::size_t frames, const BusFormat& format) {
    return wording::duration(static_cast<double>(frames) / format.sampleRateHz);
}

} // namespace

StatusStrip::StatusStrip(Model& model)
    : Watcher(model), device_("Device", "The device that runs the response", menuStyle),
      latency_("Latency", "The delay that Longtail adds. Allowing some lowers the load.", menuStyle) {
    setTitle("Status");
    addAll(*this, {&device_, &latency_});
    device_.onClick = [this] { showDevices(); };
    latency_.onClick = [this] { showLatencies(); };
    read();
}

void StatusStrip::update() {
    const juce::String text =
        toJuce("Latency " + latencyText(model_.instance().latencyFrames(), model_.status().format));
    if (text == latency_.getButtonText())
        return;
    latency_.setButtonText(text);
    resized();
}

void StatusStrip::tick() {
    if (++ticks_ % (Model::ticksPerSecond / 2) == 0)
        read();
}

void StatusStrip::read() {
    const Statistics statistics = model_.instance().statistics();
    const Placement placement = model_.instance().placement();
    const Reading reading{juce::roundToInt(100 * statistics.load), statistics.lateCalls, placement.overloaded,
                          placement.device, wording::placement(placement)};
    if (std::exchange(reading_, reading) == reading)
        return;
    device_.setButtonText(reading.device.empty() ? "CPU" : toJuce(reading.device));
    setDescription("Load " + juce::String(reading.loadPercent) + " %, " + juce::String(reading.lateBlocks) +
                   " late blocks. " + toJuce(reading.reason));
    resized();
}

void StatusStrip::showDevices() {
    using Kind = DeviceChoice::Kind;
    juce::PopupMenu menu;
    const auto offer = [&](const std::string& text, const DeviceSetting& setting) {
        const DeviceSetting& present = model_.status().device;
        menu.addItem(toJuce(text), true,
                     present.choice.kind == setting.choice.kind && present.name == setting.name,
                     [this, setting] { model_.instance().setDevice(setting); });
    };
    menu.addSectionHeader("Run on");
    offer("Whichever is faster", {{Kind::automatic}});
    offer("The CPU", {{Kind::cpu}});
    offer("The best GPU", {{Kind::gpu}});
    if (!devices_) { // Listing them loads OpenCL, which nobody has asked for yet.
        menu.addItem(toJuce("Choose an OpenCL device…"), [this] { findDevices(); });
    } else {
        menu.addSectionHeader(devices_->devices.empty() ? "No OpenCL devices" : "OpenCL devices");
        for (std::size_t index = 0; const DeviceInfo& device : devices_->devices)
            offer(device.name, {{Kind::opencl, index++}, device.name});
    }
    device_.show(menu);
}

void StatusStrip::findDevices() {
    finding_.run([this] {
        return [this, devices = listDevices()] {
            devices_ = devices;
            if (!devices.advice.empty())
                model_.tell({Message::Kind::warning, wording::capitalised(devices.advice)});
            showDevices();
        };
    });
}

void StatusStrip::showLatencies() {
    juce::PopupMenu menu;
    menu.addSectionHeader("Added latency");
    for (std::size_t frames = 0; frames <= longestLatencyFrames;
         frames = std::max<std::size_t>(2 * frames, 64)) {
        const std::string text =
            std::to_string(frames) + " frames, " + latencyText(frames, model_.status().format);
        menu.addItem(frames == 0 ? "None" : toJuce(text), true, frames == model_.instance().latencyFrames(),
                     [this, frames] { model_.instance().setLatencyFrames(frames); });
    }
    latency_.show(menu);
}

juce::String StatusStrip::getTooltip() {
    const juce::Point<int> pointer = getMouseXYRelative();
    if (loadArea_.contains(pointer))
        return "The share of the audio thread's time that the convolution takes";
    if (lateArea_.contains(pointer))
        return "Blocks whose tail was not ready in time. If they mount up, allow latency or use larger "
               "buffers.";
    return reasonArea_.contains(pointer) ? toJuce(reading_.reason) : "";
}

void StatusStrip::resized() {
    Area row = getLocalBounds().reduced(0, 4).withTrimmedLeft(20);
    device_.setBounds(row.removeFromLeft(std::min(device_.idealWidth(), 220)));
    row.removeFromRight(12);
    lateArea_ = row.removeFromRight(108);
    placeRight(latency_, row);
    loadArea_ = row.removeFromRight(120);
    reasonArea_ = row.reduced(8, 0);
    repaint();
}

void StatusStrip::paint(juce::Graphics& g) {
    const juce::Font font = theme::regular(13);
    g.setColour(reading_.overloaded ? theme::alarm : reading_.device.empty() ? theme::violet : theme::teal);
    g.fillEllipse(Box(8, 8).withCentre({14, real(getHeight()) / 2}));
    theme::write(g, toJuce(reading_.reason), reasonArea_.toFloat(), font,
                 reading_.overloaded ? theme::alarm : theme::muted);

    Box load = loadArea_.toFloat();
    const Box track = load.removeFromLeft(36).withSizeKeepingCentre(36, 4);
    g.setColour(theme::line);
    g.fillRoundedRectangle(track, 2);
    g.setColour(reading_.loadPercent > 70 ? theme::alarm : theme::teal);
    g.fillRoundedRectangle(
        track.withWidth(track.getWidth() * std::min(real(reading_.loadPercent) / 100, 1.0F)), 2);
    theme::write(g, "Load " + juce::String(reading_.loadPercent) + " %", load.withTrimmedLeft(8), font,
                 theme::muted);
    theme::write(g, "Late blocks " + juce::String(reading_.lateBlocks), lateArea_.toFloat(), font,
                 reading_.lateBlocks > 0 ? theme::amber : theme::muted, juce::Justification::centredRight);
}

} // namespace longtail
