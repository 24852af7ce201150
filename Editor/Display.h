// The middle of the window: the response's name and facts, and its pictures.
#pragma once

#include "Editor/Banner.h"
#include "Editor/PathsView.h"
#include "Editor/SpectrumView.h"
#include "Editor/WaveformView.h"

namespace longtail {

class Display final : public juce::Component, public juce::TooltipClient, private Model::Watcher {
public:
    explicit Display(Model& model);

    /// 0 is the waveform, 1 the spectrum and 2 the paths.
    void showView(int index);

    /// While files are held over the window.
    void invite(bool inviting);

    void update() override;
    void paint(juce::Graphics& g) override;
    void paintOverChildren(juce::Graphics& g) override;
    void resized() override;
    juce::String getTooltip() override;

    Chip previous{"Previous response", "The previous response in the list (Ctrl+Up)", icon::previous};
    Chip next{"Next response", "The next response in the list (Ctrl+Down)", icon::next};

private:
    /// What `paint` writes, so that it is called only when that changes.
    struct Words {
        juce::String title, length, rate, layout, gain;
        bool operator==(const Words&) const = default;
    };

    void followShape();

    Words words_;
    Area titleArea_;
    Area lengthArea_;
    Area rateArea_;
    bool inviting_ = false;
    std::optional<bool> wasMatrix_;

    WaveformView waveform_;
    SpectrumView spectrum_;
    PathsView paths_;
    std::array<View*, 3> views_{&waveform_, &spectrum_, &paths_};
    std::array<Chip, 3> tabs_;
    Chip layout_;
    Chip gain_;
    Banner banner_;
};

} // namespace longtail
