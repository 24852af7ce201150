// `longtail live`: a JACK client without a window.
#include "Console.h"
#include "Effect/Relay.h"
#include "Effect/Shaper.h"
#include "JackClient.h"
#include "Response/Layout.h"
#include "Sound.h"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <thread>
#include <utility>

namespace longtail::cli {
namespace {

using Text = const std::string&;
using Ports = std::vector<Routing::Port>;

struct Arguments {
    SoundArguments sound;
    std::size_t inputs = 0;
    std::size_t outputs = 0;
    std::size_t latencyFrames = 0;
    std::string name;
    std::string server;
    std::vector<std::string> sources;
    std::vector<std::string> destinations;
    bool quiet = false;
};

std::atomic<bool> reloadWanted = false;
std::atomic<bool> stopWanted = false;

StoredResponse load(const Preset& preset, bool quiet) {
    StoredResponse stored = loadNamedResponse(preset.response, quiet);
    std::ranges::for_each(stored.warnings, printWarning);
    return stored;
}

std::vector<std::string> portNames(const char* side, std::size_t count, const Ports& routed) {
    std::vector<std::string> names;
    for (std::size_t index = 0; index < count; ++index) {
        const bool named = index < routed.size() && !routed[index].name.empty();
        names.push_back(named ? routed[index].name : fmt::format("{}-{}", side, index + 1));
    }
    return names;
}

/// What each of our ports is to be connected to, if anything. The command line overrides a routing file.
std::vector<std::string> peersOf(std::size_t count, const std::vector<std::string>& named,
                                 const Ports& routed, std::vector<std::string> soundCard) {
    std::vector<std::string> peers = named;
    if (named == std::vector<std::string>{"system"})
        peers = std::move(soundCard);
    else if (named.size() > count)
        throw UsageError(fmt::format("{} connections were named for {} of ours", named.size(),
                                     count == 1 ? "1 port" : fmt::format("{} ports", count)));
    else if (named.empty())
        std::ranges::transform(routed, std::back_inserter(peers), &Routing::Port::connection);
    peers.resize(count);
    return peers;
}

class Session {
public:
    Session(const Arguments& arguments, Preset preset, const StoredResponse& stored)
        : arguments_(arguments), preset_(std::move(preset)), stored_(stored),
          routing_(stored.routing.value_or(Routing{})),
          jack_(!arguments.name.empty()        ? arguments.name
                : !routing_.jackClient.empty() ? routing_.jackClient
                                               : "longtail",
                arguments.server.empty() ? routing_.jackServer : arguments.server) {
        const ResponseSource& source = preset_.response;
        const std::size_t natural = source.channel ? 1 : naturalInputs(stored, source.layout);
        rateHz_ = jack_.sampleRateHz();
        blockFrames_ = jack_.blockFrames();
        shaped_ = shape(stored, arguments.inputs > 0 ? arguments.inputs : natural, arguments.outputs);
        const Response& response = shaped_->response;
        const auto sources =
            peersOf(response.inputs(), arguments.sources, routing_.inputs, jack_.capturePorts());
        const auto destinations =
            peersOf(response.outputs(), arguments.destinations, routing_.outputs, jack_.playbackPorts());

        relay_.emplace(makeEffect(response), response.inputs(), response.outputs());
        jack_.start({portNames("in", response.inputs(), routing_.inputs),
                     portNames("out", response.outputs(), routing_.outputs), arguments.latencyFrames,
                     [this](ConstChannels input, Channels output, Pace pace) {
                         relay_->process(input, output, pace);
                     }});
        connect(sources, &JackClient::connectInput, !arguments.sources.empty());
        connect(destinations, &JackClient::connectOutput, !arguments.destinations.empty());
        say(fmt::format("{} plays {} at {} Hz\n", jack_.name(), stored.name, rateHz_) +
            fact("layout", describeLayout(shaped_->layout, response.inputs(), response.outputs())) +
            fact("gain", decibels(shaped_->appliedGainDb)) +
            fact("latency", fmt::format("{} frames", arguments.latencyFrames)));
    }

    void run() {
        ProgressBar line(!arguments_.quiet);
        for (; !stopWanted; std::this_thread::sleep_for(std::chrono::milliseconds(100))) {
            if (jack_.serverIsGone())
                throw Error("the JACK server has stopped");
            if (reloadWanted.exchange(false))
                reload();
            if (relay_->isReady() && (jack_.blockFrames() != blockFrames_ || jack_.sampleRateHz() != rateHz_))
                replan();
            line.show({}, status());
        }
        say(status());
    }

private:
    ShapedResponse shape(const StoredResponse& stored, std::size_t inputs, std::size_t outputs) const {
        return Shaper(stored, {inputs, outputs, rateHz_, preset_.response.layout, preset_.response.channel})
            .shape(preset_.settings);
    }

    ShapedResponse reshape(const StoredResponse& stored) const {
        return shape(stored, shaped_->response.inputs(), shaped_->response.outputs());
    }

    Effect makeEffect(const Response& response) const {
        return {response, preset_.settings,
                LiveOptions{.blockFrames = blockFrames_,
                            .latencyFrames = arguments_.latencyFrames,
                            .device = arguments_.sound.device,
                            .threads = arguments_.sound.threads}};
    }

    /// A routing file may name a sound card that is not this one, which is no reason to stay silent.
    void connect(const std::vector<std::string>& peers, void (JackClient::*link)(std::size_t, Text),
                 bool required) {
        for (std::size_t port = 0; port < peers.size(); ++port) {
            try {
                if (!peers[port].empty())
                    (jack_.*link)(port, peers[port]);
            } catch (const Error& error) {
                if (required)
                    throw;
                printWarning(error.what());
            }
        }
    }

    /// PipeWire may change its rate as well as its block size.
    void replan() {
        blockFrames_ = jack_.blockFrames();
        rateHz_ = jack_.sampleRateHz();
        try {
            const Response& old = shaped_->response;
            ShapedResponse shaped = old.sampleRateHz() == rateHz_ ? *shaped_ : reshape(stored_);
            relay_->handOver(makeEffect(shaped.response),
                             tailFrames(old.frames(), old.sampleRateHz(), preset_.settings) +
                                 arguments_.latencyFrames);
            shaped_ = std::move(shaped);
        } catch (const std::exception& error) {
            printWarning(fmt::format("{}; the old plan plays on", error.what()));
        }
        say(fmt::format("the block size is now {}, at {} Hz", blockFrames_, rateHz_));
    }

    void reload() {
        try {
            StoredResponse stored = load(preset_, true);
            ShapedResponse shaped = reshape(stored);
            relay_->newest().setResponse(shaped.response);
            stored_ = std::move(stored);
            shaped_ = std::move(shaped);
            say(fmt::format("reloaded {}, at a gain of {}", stored_.name, decibels(shaped_->appliedGainDb)));
        } catch (const std::exception& error) {
            printError(fmt::format("{}; the old response plays on", error.what()));
        }
    }

    /// Also tells of a change of device, which a log should keep.
    std::string status() {
        const Placement placement = relay_->newest().placement();
        const std::string where =
            placement.overloaded ? "overloaded, as the CPU cannot carry this response: " + placement.reason
                                 : placement.reason;
        if (std::exchange(where_, where) != where)
            say(fact("device", (placement.device.empty() && !placement.overloaded ? "CPU: " : "") + where));
        const Statistics statistics = relay_->newest().statistics();
        return fmt::format("block {}, load {:.1f} %, worst call {}, {} late, {} xruns", blockFrames_,
                           100 * statistics.load, duration(statistics.worstCallSeconds), relay_->lateCalls(),
                           jack_.xruns());
    }

    void say(const std::string& text) const {
        if (!arguments_.quiet)
            printMessage(text);
    }

    const Arguments& arguments_;
    Preset preset_;
    StoredResponse stored_;
    Routing routing_;
    std::optional<ShapedResponse> shaped_;
    std::size_t blockFrames_ = 0;
    double rateHz_ = 0;
    std::string where_;
    std::optional<Relay> relay_;
    JackClient jack_; // Last, so that the audio thread stops first.
};

int run(const Arguments& arguments) {
    std::signal(SIGPIPE, SIG_IGN); // A server that dies must not take us with it unannounced.
    std::signal(SIGHUP, [](int) { reloadWanted = true; });
    for (const int ending : {SIGINT, SIGTERM})
        std::signal(ending, [](int number) {
            stopWanted = true;
            std::signal(number, SIG_DFL); // A second one does not wait for a long start-up.
        });
    const Preset preset = arguments.sound.preset();
    requireDevice(arguments.sound.device);
    Session session(arguments, preset, load(preset, arguments.quiet));
    session.run();
    return 0;
}

} // namespace

Command liveCommand() {
    const auto held = std::make_shared<Arguments>();
    Arguments& to = *held;
    std::vector<Option> options{
        {"--inputs", "N", "Input ports (default: what the response suggests)",
         [&to](Text text) { to.inputs = parseCount(text, 1, limits::channels); }},
        {"--outputs", "N", "Output ports (default: what the layout gives)",
         [&to](Text text) { to.outputs = parseCount(text, 1, limits::channels); }},
        {"--from", "PORT",
         "Connect the next input to this port. `system` alone\nconnects all to the sound card",
         [&to](Text text) { to.sources.push_back(text); }},
        {"--to", "PORT", "The same for the outputs", [&to](Text text) { to.destinations.push_back(text); }},
        {"--latency", "FRAMES", "Delay the output by this much, to save CPU (default: 0)",
         [&to](Text text) { to.latencyFrames = parseCount(text, 0, 1 << 20); }},
        {"--name", "NAME", "The client's name (default: longtail)", [&to](Text text) { to.name = text; }},
        {"--server", "NAME", "A JACK server other than the default one",
         [&to](Text text) { to.server = text; }},
        flag("-q,--quiet", "Print only warnings and errors", to.quiet)};
    to.sound.addOptions(options);
    return {"live", "Play through a response as a JACK client; SIGHUP reloads it",
            "  longtail live --ir builtin:hall --mix 30 --to system\n"
            "  longtail live --ir cabinet.wav --outputs 2 --from system:capture_1 --to system\n"
            "  longtail live --ir array.conf --device gpu",
            std::move(options), [held] { return run(*held); }};
}

} // namespace longtail::cli
