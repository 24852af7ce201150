#include "Gpu/Context.h"

#include "Gpu/GpuStage.h"

#include <fmt/core.h>

namespace longtail::gpu {
namespace {

const char* const kernelSource =
#include "Convolve.cl.inc"
    ;

} // namespace

Context::Context(const cl::Device& device) : device_(device), context_(device) {}

cl::Program Context::program(std::size_t tileOutputs, std::size_t tileBlocks) {
    const std::scoped_lock lock(mutex_);
    cl::Program& built = programs_[{tileOutputs, tileBlocks}];
    if (built() != nullptr)
        return built;
    const cl::Program fresh(context_, kernelSource);
    try {
        fresh.build(
            {device_},
            fmt::format("-cl-denorms-are-zero -DOUTPUTS={} -DBLOCKS={}", tileOutputs, tileBlocks).c_str());
    } catch (const cl::BuildError&) {
        throw Error("its compiler refused our kernels:\n" +
                    fresh.getBuildInfo<CL_PROGRAM_BUILD_LOG>(device_));
    }
    return built = fresh;
}

std::vector<std::shared_ptr<StageRunner>> Context::prepare(const Response& response,
                                                           std::span<const Partitions> stages) {
    return explained([&] {
        // A queue for each response, so that preparing one does not stand in line with playing another.
        const auto queue = std::make_shared<Queue>(context_, device_);
        const auto input = std::make_shared<InputRing>(queue, response.inputs(), stages);
        std::vector<std::shared_ptr<StageRunner>> runners;
        for (const Partitions& partitions : stages) {
            const TermTable terms(partitions, response.inputs());
            runners.push_back(std::make_shared<GpuStage>(
                queue, input, program(terms.tileOutputs, terms.tileBlocks), partitions, terms));
        }
        return runners;
    });
}

} // namespace longtail::gpu
