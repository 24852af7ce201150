// The peak level of every input and output channel.
#pragma once

#include "Editor/Model.h"
#include "Editor/Theme.h"

namespace longtail {

class Meters final : public juce::Component, public juce::SettableTooltipClient, private Model::Watcher {
public:
    explicit Meters(Model& model);

    void tick() override;
    void paint(juce::Graphics& g) override;
    void mouseDown(const juce::MouseEvent& event) override;

private:
    struct Side {
        std::vector<float> levelsDb; ///< They fall slowly, and rest at the bottom of the scale.
        bool clipped = false;

        void follow(const std::vector<float>& peaks);
        void draw(juce::Graphics& g, Box box, const char* name) const;
        bool operator==(const Side&) const = default;
    };

    std::array<Side, 2> sides_;
};

} // namespace longtail
