// A response made ready for inputs of one rate and channel count. A batch runs many files through one.
#pragma once

#include "Effect/Shaper.h"
#include "Render/Strand.h"

namespace longtail {

/// Throws Error, before any work, for an output that may not or cannot be written as asked.
void requireOutput(const std::filesystem::path& input, const StoredResponse& response,
                   const std::filesystem::path& output, const RenderOptions& options);

ShapedResponse shapeFor(const AudioInfo& input, const StoredResponse& response, const RenderOptions& options);

class Renderer {
public:
    /// `usualFrames` is how long the inputs are, roughly, or 0 if unknown.
    Renderer(const StoredResponse& stored, const ShapedResponse& shaped, const RenderOptions& options,
             std::uint64_t usualFrames);

    /// `reader` has just opened `input`. What was rendered before does not change a bit of the result.
    RenderReport run(std::unique_ptr<AudioReader> reader, const std::filesystem::path& input,
                     const std::filesystem::path& output, const Progress& progress);

private:
    Tally convolve(AudioReader& reader, const std::filesystem::path& input, Sink sink,
                   const Progress& progress);
    Tally runWhole(AudioReader& reader, const Stretch& stretch, Sink sink, const Progress& progress);
    Tally convolveInStrands(std::size_t count, AudioReader& reader, const std::filesystem::path& input,
                            Sink sink, const Progress& progress) const;
    double outputGainDb(float peak, SampleFormat format) const;
    void conclude(RenderReport& report, const Tally& tally, const std::string& input,
                  const std::string& output) const;

    RenderOptions options_;
    RenderReport common_;
    Response response_;
    std::uint64_t usualFrames_;
    std::size_t memoryFrames_; ///< How long an input sample goes on sounding.
    std::size_t tailFrames_;
    std::optional<Strand> whole_; ///< For inputs that are not split, once there is one.
    bool wasSplit_ = false;       ///< The last input, which the CPU then did.
};

} // namespace longtail
