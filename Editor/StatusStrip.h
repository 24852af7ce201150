// The foot of the window: where the response runs and why, the load, the latency and late blocks.
#pragma once

#include "Editor/Chip.h"
#include "Editor/Model.h"

namespace longtail {

class StatusStrip final : public juce::Component, public juce::TooltipClient, private Model::Watcher {
public:
    explicit StatusStrip(Model& model);

    void update() override;
    void tick() override;
    void paint(juce::Graphics& g) override;
    void resized() override;
    juce::String getTooltip() override;

private:
    struct Reading {
        int loadPercent = 0;
        std::uint64_t lateBlocks = 0;
        bool overloaded = false;
        std::string device;
        std::string reason;

        bool operator==(const Reading&) const = default;
    };

    void read();
    void showDevices();
    void findDevices();
    void showLatencies();

    Reading reading_;
    int ticks_ = 0;
    std::optional<DeviceList> devices_;
    Area loadArea_;
    Area lateArea_;
    Area reasonArea_;
    Chip device_;
    Chip latency_;
    Background finding_;
};

} // namespace longtail
