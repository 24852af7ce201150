// Deciding what a response's channels mean. Pure functions.
#pragma once

#include "Core/Error.h"
#include "Response/StoredResponse.h"

namespace longtail {

/// A response's channels do not suit the input or the bus. Read another way, they may.
class MisfitError : public Error {
public:
    using Error::Error;
};

/// Tells B-format from true stereo: by the header's B-format marker, then the file's name, then the signal.
LayoutChoice identifyFourChannels(const StoredResponse& stored, bool markedAsBFormat);

/// The layout for `inputs` channels, never `automatic`. `outputs` is the bus's count, or 0 if any will do.
/// Throws MisfitError, naming both counts and the layouts that would work.
LayoutChoice chooseLayout(const StoredResponse& stored, Layout wanted, std::size_t inputs,
                          std::size_t outputs = 0);

/// The number of inputs that a response suggests when there is no input to go by.
std::size_t naturalInputs(const StoredResponse& stored, Layout wanted = Layout::automatic);

} // namespace longtail
