// WAV to a file, where it becomes RF64 past 4 GB, or to a pipe, where the header cannot be mended afterwards.
#pragma once

#include "Files/AudioWriter.h"

namespace longtail {

std::unique_ptr<AudioWriter> createWave(File& file, const AudioInfo& info, const PcmFormat& format);

/// Everything before the first sample, for a length in frames that may be unknown. For one `info`, every
/// length gives a header of the same size.
std::string waveHeader(const AudioInfo& info, Encoding encoding, std::optional<std::uint64_t> frames);

} // namespace longtail
