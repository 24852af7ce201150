// A response made ready for inputs of one rate and channel count. A batch runs many files through one.
#pragma once

#include "Effect/Effect.h"
#include "Effect/Shaper.h"
#include "Files/AudioReader.h"
#include "Render/Render.h"

#include <chrono>

namespace longtail {

class Stopwatch {
public:
    double seconds() const {
        return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
    }

private:
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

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
    enum class Source { input, rendered };
    struct Pass {
        std::uint64_t inputFrames = 0;
        std::uint64_t frames = 0;
        float peak = 0; ///< Before the writer's gain.
        bool inputWasFinite = true;
    };

    /// Without a writer it only measures, as it does from the first sample above `ceiling`.
    Pass stream(AudioReader& reader, Source source, AudioWriter* writer, float ceiling,
                const Progress& progress);
    void convolve(Channels audio);
    std::span<Buffer> blocksFor(std::optional<std::uint64_t> frames);
    double outputGainDb(float peak, SampleFormat format) const;
    void conclude(RenderReport& report, const Pass& pass, const std::string& input,
                  const std::string& output) const;

    RenderOptions options_;
    RenderReport common_;
    Effect effect_;
    std::size_t tailFrames_;
    std::vector<Buffer> blocks_;
    bool used_ = false;
};

} // namespace longtail
