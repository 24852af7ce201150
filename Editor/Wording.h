// How the window puts figures and states into words.
#pragma once

#include "Engine/Convolver.h"
#include "Instance/Status.h"

namespace longtail::wording {

/// `2.40 s`, `85 ms`, `0.4 ms`.
std::string duration(double seconds);

/// `1:07`.
std::string clock(double seconds);

/// `44.1 kHz`.
std::string rate(double hertz);

/// `−12.3 dB`, `+3.0 dB`.
std::string decibels(double db);

std::string capitalised(std::string text);

/// A message from the library as a sentence, with menus where it names the command line's flags.
std::string sentence(std::string text);

/// `Hall`, `hall.wav`, `hall L.wav + 1 more`.
std::string title(const ResponseSource& source);

/// `True stereo`, `Matrix 16 × 16`, `B-format (FuMa)`.
std::string layoutName(Layout layout);
std::string layout(const Status& status);

/// The response's own rate, and the bus's if that is another.
std::string rates(const Status& status);

/// Why a GPU is or is not in use.
std::string placement(const Placement& placement);

} // namespace longtail::wording
