// What lies over the picture when there is something to say: a long load, an error, a warning or news.
#pragma once

#include "Editor/Chip.h"
#include "Editor/Model.h"

namespace longtail {

class Banner final : public juce::Component, private Model::Watcher {
public:
    explicit Banner(Model& model);

    /// It stands at the foot of this area, as tall as its text.
    void setRoom(Area room);

    void update() override;
    void tick() override;
    void paint(juce::Graphics& g) override;

private:
    /// In the order in which they give way.
    enum class Topic { loading, failure, message, notice, warnings, none };

    std::pair<Topic, Message> pressing() const;
    std::string warnings() const;
    void arrange();
    void act();
    void dismiss();

    Topic topic_ = Topic::none;
    Message shown_;
    std::string dismissedNotice_;
    std::string dismissedWarnings_;
    int loadingTicks_ = 0;
    Area room_;
    juce::TextLayout text_;
    Chip action_{"Remedy", "Deals with what the message says", Chip::Style{}};
    Chip close_{"Dismiss", "Hides this message", icon::close};
};

/// Every way to read the channels of `source`. `channels` is how many it has, or 0 if that is unknown.
juce::PopupMenu layoutMenu(const ResponseSource& source, std::size_t channels,
                           const std::function<void(const ResponseSource&)>& chosen);

} // namespace longtail
