// What a window needs of the plugin or the app that it belongs to.
#pragma once

#include "Editor/Juce.h"
#include "Instance/Instance.h"

namespace longtail {

/// Its change messages mean that `Instance::status` has news.
class Host : public juce::ChangeBroadcaster {
public:
    virtual Instance& instance() = 0;

    /// A window sets a value in the instance, and tells of it within a gesture, so that it can be automated.
    virtual void beginGesture(Setting setting) = 0;
    virtual void announce(Setting setting) = 0;
    virtual void endGesture(Setting setting) = 0;

    /// Whether the window may only show the bypass.
    virtual bool ownsBypass() const = 0;
};

} // namespace longtail
