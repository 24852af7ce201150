// A response as its files hold it, before it meets an input: plain data that a plugin can keep in its state.
// Files/ResponseLoader.h makes one, and Response/Fit.h turns it into a matrix for a bus.
#pragma once

#include "Response/Response.h"

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace longtail {

enum class Layout {
    automatic,
    parallel, ///< Channel n through channel n. One channel serves every input; one input feeds every channel.
    trueStereo, ///< LL, LR, RL, RR.
    fuma,       ///< B-format as W, X, Y, Z, with W 3 dB down, decoded to stereo.
    ambix,      ///< B-format as W, Y, Z, X in SN3D, decoded to stereo.
    matrix      ///< Every channel a path, all of the first input's outputs first.
};

/// `auto`, `parallel`, `true-stereo`, `fuma`, `ambix` or `matrix`.
std::string_view name(Layout layout);

/// Throws Error for any other name.
Layout parseLayout(std::string_view text);

struct LayoutChoice {
    Layout layout = Layout::automatic;
    std::string reason; ///< In plain words.
    bool guessed = false;
};

/// The fixed matrix of a routing file.
struct Routing {
    struct Route {
        std::size_t input = 0;
        std::size_t output = 0;
        std::size_t channel = 0; ///< In `StoredResponse::channels`. Routes may share one.
    };
    /// For JACK. Either text may be empty.
    struct Port {
        std::string name;
        std::string connection;
    };

    std::vector<Port> inputs;
    std::vector<Port> outputs;
    std::vector<Route> routes;
    std::string jackClient;
    std::string jackServer;
};

/// Cheap to copy.
struct StoredResponse {
    std::string name;           ///< For display: `hall.wav`, `street L.wav + street R.wav`, `builtin:hall`.
    std::vector<Taps> channels; ///< Every file's channels, in order. Their lengths may differ.
    double sampleRateHz = 0;    ///< 0 for bare coefficients, which run at the input's rate.
    bool calibrated = false;    ///< A routing or coefficient file, whose gain is meant.
    bool needsLayout = false;   ///< Several files whose names form no set.
    LayoutChoice fourChannels;  ///< What four channels are, by the file's marker, name or signal.
    std::optional<Routing> routing;
    std::string builtin; ///< The name of a built-in response, without its prefix.
    std::vector<std::string> warnings;

    // Where it came from. The sound does not depend on these.
    std::string format;                       ///< For display: `WAV, 24-bit`.
    std::vector<std::filesystem::path> files; ///< Every file that was read.

    /// The length of the longest channel.
    std::size_t frames() const;
};

} // namespace longtail
