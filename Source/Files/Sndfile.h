// Every format but uncompressed WAV, through libsndfile.
#pragma once

#include "Files/AudioReader.h"
#include "Files/AudioWriter.h"

namespace longtail {

/// The file can seek. Messages call it `name`, and `metadata` is what is known of it already.
std::unique_ptr<AudioReader> openWithSndfile(File file, const std::string& name, Metadata metadata);

std::unique_ptr<AudioWriter> createWithSndfile(File& file, OutputFormat format, const AudioInfo& info,
                                               float gain);

} // namespace longtail
