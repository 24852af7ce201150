// How a command that writes files ends when it is told to.
#pragma once

namespace longtail::cli {

/// From here on, Ctrl-C and its like remove unfinished outputs before they end the process, and a closed pipe
/// or a file past its size limit is an error rather than a signal. Call it before any thread starts.
void cleanUpOnSignals();

} // namespace longtail::cli
