// The matrix: a cell for the path from each input to each output.
#pragma once

#include "Editor/View.h"

namespace longtail {

class PathsView final : public View {
public:
    explicit PathsView(Model& model) : View(model, "Paths from inputs to outputs") {}

    juce::String getTooltip() override;

private:
    Background::Job measure(const ShapedResponse& shaped) override;
    void draw(juce::Graphics& g) override;
    void drawNames(juce::Graphics& g) const;
    Box plot() const;
    Box boxOf(std::size_t input, std::size_t output) const;

    PathGrid grid_;
};

} // namespace longtail
