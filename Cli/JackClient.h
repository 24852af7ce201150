// A client of a JACK server, PipeWire's included. The library is loaded here, so that the other commands run
// where it is not installed.
#pragma once

#include "Engine/Convolver.h"

#include <functional>
#include <vector>

namespace longtail::cli {

class JackClient {
public:
    /// An empty server is the default one. Never starts a server. Throws Error when there is none.
    JackClient(const std::string& name, const std::string& server);
    ~JackClient();

    struct Setup {
        std::vector<std::string> inputs;
        std::vector<std::string> outputs;
        std::size_t latencyFrames = 0;
        /// Runs on JACK's audio thread; at `Pace::offline` while the server freewheels.
        std::function<void(ConstChannels, Channels, Pace)> process;
    };

    /// Makes the ports, and starts to call `process`. Once only.
    void start(Setup setup);

    /// Connects one of our ports to another client's. Throws Error if that cannot be done.
    void connectInput(std::size_t input, const std::string& source);
    void connectOutput(std::size_t output, const std::string& destination);

    /// The sound card's ports that can feed our inputs, and that our outputs can feed.
    std::vector<std::string> capturePorts() const;
    std::vector<std::string> playbackPorts() const;

    /// As the server has it, which adds a number to a name that is taken.
    std::string name() const;
    double sampleRateHz() const;
    std::size_t blockFrames() const;
    std::size_t xruns() const;
    bool serverIsGone() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace longtail::cli
