#include "Render/Render.h"

#include "Core/Stopwatch.h"
#include "Render/Renderer.h"

namespace longtail {

RenderReport render(const std::filesystem::path& input, const StoredResponse& response,
                    const std::filesystem::path& output, const RenderOptions& options,
                    const Progress& progress) {
    const Stopwatch stopwatch;
    std::unique_ptr<AudioReader> reader = openAudio(File::open(input));
    requireOutput(input, response, output, options);
    requireDevice(options.device);
    Renderer renderer(response, shapeFor(reader->info(), response, options), options,
                      reader->info().frames.value_or(0));
    RenderReport report = renderer.run(std::move(reader), input, output, progress);
    report.seconds = stopwatch.seconds();
    return report;
}

} // namespace longtail
