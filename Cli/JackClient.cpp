#include "JackClient.h"

#include "Core/Error.h"
#include "Core/SharedLibrary.h"

#include <fmt/core.h>
#include <jack/jack.h>

#include <algorithm>
#include <atomic>

namespace longtail::cli {
namespace {

SharedLibrary loadJack() {
    try {
#if defined(__APPLE__)
        return SharedLibrary("libjack.0.dylib");
#elif defined(_WIN32)
        return SharedLibrary("libjack64.dll");
#else
        return SharedLibrary("libjack.so.0");
#endif
    } catch (const Error& error) {
        throw Error(fmt::format("JACK is not installed ({}): install jackd2 or pipewire-jack", error.what()));
    }
}

/// The functions that we call, under JACK's own names.
struct Api {
    SharedLibrary library = loadJack();
// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a name that it declares.
#define JACK_FUNCTION(name)                                                                                  \
    decltype(&jack_##name) name = library.function<decltype(jack_##name)>("jack_" #name)
    JACK_FUNCTION(activate);
    JACK_FUNCTION(client_close);
    JACK_FUNCTION(client_open);
    JACK_FUNCTION(connect);
    JACK_FUNCTION(free);
    JACK_FUNCTION(get_buffer_size);
    JACK_FUNCTION(get_client_name);
    JACK_FUNCTION(get_ports);
    JACK_FUNCTION(get_sample_rate);
    JACK_FUNCTION(on_shutdown);
    JACK_FUNCTION(port_get_buffer);
    JACK_FUNCTION(port_get_latency_range);
    JACK_FUNCTION(port_name);
    JACK_FUNCTION(port_register);
    JACK_FUNCTION(port_set_latency_range);
    JACK_FUNCTION(set_buffer_size_callback);
    JACK_FUNCTION(set_error_function);
    JACK_FUNCTION(set_freewheel_callback);
    JACK_FUNCTION(set_info_function);
    JACK_FUNCTION(set_latency_callback);
    JACK_FUNCTION(set_process_callback);
    JACK_FUNCTION(set_xrun_callback);
#undef JACK_FUNCTION
    // NOLINTEND(bugprone-macro-parentheses)
};

struct Ports {
    std::vector<jack_port_t*> ports;
    std::vector<float*> buffers;
};

} // namespace

struct JackClient::State {
    Api jack;
    jack_client_t* client = nullptr;
    Setup setup;
    Ports inputs;
    Ports outputs;
    std::atomic<std::size_t> blockFrames = 0;
    std::atomic<std::size_t> xruns = 0;
    std::atomic<bool> freewheeling = false;
    std::atomic<bool> gone = false;

    static State& of(void* self) { return *static_cast<State*>(self); }

    Ports makePorts(const std::vector<std::string>& names, JackPortFlags direction) const {
        Ports made{{}, std::vector<float*>(names.size())};
        for (const std::string& name : names)
            if (made.ports.emplace_back(jack.port_register(client, name.c_str(), JACK_DEFAULT_AUDIO_TYPE,
                                                           direction, 0)) == nullptr)
                throw Error(fmt::format("JACK refused the port {}: its name is taken or too long, or the "
                                        "server has no room for more",
                                        name));
        return made;
    }

    Channels view(Ports& side, jack_nframes_t frames) const {
        for (std::size_t index = 0; index < side.ports.size(); ++index)
            side.buffers[index] = static_cast<float*>(jack.port_get_buffer(side.ports[index], frames));
        return {side.buffers.data(), side.buffers.size(), frames};
    }

    /// Any input may reach any output, so each port gets the widest range of the other side, plus our own.
    void passLatency(jack_latency_callback_mode_t mode) const {
        const bool downstream = mode == JackCaptureLatency;
        jack_latency_range_t total{~0U, 0};
        for (jack_port_t* port : (downstream ? inputs : outputs).ports) {
            jack_latency_range_t range{};
            jack.port_get_latency_range(port, mode, &range);
            total = {std::min(total.min, range.min), std::max(total.max, range.max)};
        }
        const auto own = static_cast<jack_nframes_t>(setup.latencyFrames);
        total = {total.min + own, total.max + own};
        for (jack_port_t* port : (downstream ? outputs : inputs).ports)
            jack.port_set_latency_range(port, mode, &total);
    }

    void connect(const std::string& from, const std::string& to) const {
        if (const int status = jack.connect(client, from.c_str(), to.c_str());
            status != 0 && status != EEXIST)
            throw Error(fmt::format("{} could not be connected to {}: `jack_lsp` lists the ports", from, to));
    }

    std::vector<std::string> physicalPorts(unsigned long direction) const {
        const char** names =
            jack.get_ports(client, nullptr, JACK_DEFAULT_AUDIO_TYPE, JackPortIsPhysical | direction);
        std::vector<std::string> found;
        for (const char** name = names; name != nullptr && *name != nullptr; ++name)
            found.emplace_back(*name);
        jack.free(static_cast<void*>(names));
        return found;
    }
};

JackClient::JackClient(const std::string& name, const std::string& server)
    : state_(std::make_unique<State>()) {
    const Api& jack = state_->jack;
    jack.set_error_function([](const char*) {}); // Five lines about sockets, where one of ours says more.
    jack.set_info_function([](const char*) {});
    jack_status_t status = JackFailure;
    // NOLINTNEXTLINE(bugprone-suspicious-enum-usage): JACK's options are bits.
    const auto options =
        static_cast<jack_options_t>(JackNoStartServer | (server.empty() ? JackNullOption : JackServerName));
    state_->client = jack.client_open(name.c_str(), options, &status, server.c_str());
    if (state_->client == nullptr && (status & JackServerFailed) != 0)
        throw Error(fmt::format(
            "no JACK server{} is running: start one, or under PipeWire run `pw-jack longtail live …`",
            server.empty() ? "" : " named " + server));
    if (state_->client == nullptr)
        throw Error(fmt::format("the JACK server refused a client named {}: try a shorter --name", name));
    state_->blockFrames = jack.get_buffer_size(state_->client);
}

JackClient::~JackClient() {
    state_->jack.client_close(state_->client);
}

void JackClient::start(Setup setup) {
    State& state = *state_;
    const Api& jack = state.jack;
    state.setup = std::move(setup);
    state.inputs = state.makePorts(state.setup.inputs, JackPortIsInput);
    state.outputs = state.makePorts(state.setup.outputs, JackPortIsOutput);

    const auto process = [](jack_nframes_t frames, void* self) {
        State& own = State::of(self);
        own.setup.process(own.view(own.inputs, frames), own.view(own.outputs, frames),
                          own.freewheeling ? Pace::offline : Pace::live);
        return 0;
    };
    const auto resize = [](jack_nframes_t frames, void* self) {
        State::of(self).blockFrames = frames;
        return 0;
    };
    const auto xrun = [](void* self) {
        ++State::of(self).xruns;
        return 0;
    };
    const auto freewheel = [](int starting, void* self) { State::of(self).freewheeling = starting != 0; };
    const auto latency = [](jack_latency_callback_mode_t mode, void* self) {
        State::of(self).passLatency(mode);
    };
    const auto shutdown = [](void* self) { State::of(self).gone = true; };
    jack.set_process_callback(state.client, process, &state);
    jack.set_buffer_size_callback(state.client, resize, &state);
    jack.set_xrun_callback(state.client, xrun, &state);
    jack.set_freewheel_callback(state.client, freewheel, &state);
    jack.set_latency_callback(state.client, latency, &state);
    jack.on_shutdown(state.client, shutdown, &state);
    if (jack.activate(state.client) != 0)
        throw Error("the JACK server would not start the client");
}

void JackClient::connectInput(std::size_t input, const std::string& source) {
    state_->connect(source, state_->jack.port_name(state_->inputs.ports.at(input)));
}

void JackClient::connectOutput(std::size_t output, const std::string& destination) {
    state_->connect(state_->jack.port_name(state_->outputs.ports.at(output)), destination);
}

std::vector<std::string> JackClient::capturePorts() const {
    return state_->physicalPorts(JackPortIsOutput);
}

std::vector<std::string> JackClient::playbackPorts() const {
    return state_->physicalPorts(JackPortIsInput);
}

std::string JackClient::name() const {
    return state_->jack.get_client_name(state_->client);
}

double JackClient::sampleRateHz() const {
    return state_->jack.get_sample_rate(state_->client);
}

std::size_t JackClient::blockFrames() const {
    return state_->blockFrames;
}

std::size_t JackClient::xruns() const {
    return state_->xruns;
}

bool JackClient::serverIsGone() const {
    return state_->gone;
}

} // namespace longtail::cli
