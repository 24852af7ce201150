// The built plugin, loaded through JUCE's hosting classes. The header is free of JUCE, so its users compile
// fast.
#pragma once

#include "Engine/Convolver.h"
#include "Instance/Bytes.h"
#include "Instance/Setup.h"

namespace longtail::test {

enum class PluginFormat { vst3, lv2 };

class PluginHost {
public:
    /// Loads the bundle that lies beside this program. Throws Error.
    explicit PluginHost(PluginFormat format);
    ~PluginHost();

    /// False when the format cannot have those channels.
    bool prepare(const BusFormat& format, Pace pace);

    /// The plugin's own state, without the host's wrapping.
    void restore(const Bytes& state);
    Bytes save();

    /// As a user types it into the host's own control.
    void set(const std::string& parameterName, const std::string& text);

    /// In place.
    void process(Channels audio);

    std::size_t latencyFrames() const;
    double tailSeconds() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace longtail::test
