// An open device: its context, and our kernels compiled for it.
#pragma once

#include "Gpu/OpenCl.h"
#include "Plan/Backend.h"

#include <map>
#include <mutex>

namespace longtail::gpu {

class Context final : public Device {
public:
    explicit Context(const cl::Device& device);

    std::vector<std::shared_ptr<StageRunner>> prepare(const Response& response,
                                                      std::span<const Partitions> stages) override;

private:
    /// Compiled once for each tile shape.
    cl::Program program(std::size_t tileOutputs, std::size_t tileBlocks);

    cl::Device device_;
    cl::Context context_;
    std::mutex mutex_;
    std::map<std::pair<std::size_t, std::size_t>, cl::Program> programs_;
};

} // namespace longtail::gpu
