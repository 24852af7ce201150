// The built LV2 plugin with the least host that can run it, so that all the time measured is the plugin's.
#pragma once

#include "Core/Channels.h"
#include "Instance/Bytes.h"

#include <memory>

namespace longtail::test {

class BareLv2 {
public:
    /// Stereo, at 48 kHz, freewheeling.
    BareLv2(const Bytes& state, std::size_t blockFrames);
    ~BareLv2();

    /// In place.
    void process(Channels audio);

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace longtail::test
