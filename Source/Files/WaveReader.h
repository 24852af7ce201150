// The uncompressed samples of a WAV, RF64 or Wave64 file or stream.
#pragma once

#include "Files/AudioReader.h"
#include "Files/WaveHeader.h"

namespace longtail {

/// The file stands at the first sample, and the header has an encoding.
std::unique_ptr<AudioReader> openWave(File file, WaveHeader header);

} // namespace longtail
