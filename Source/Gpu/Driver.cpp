// The module's entry: the OpenCL devices of all platforms, as the engine sees them.
#include "Core/SharedLibrary.h"
#include "Gpu/Context.h"
#include "Gpu/FftPlan.h"
#include "Gpu/KeepSignals.h"
#include "Gpu/LiveStage.h"
#include "Gpu/OfflineStage.h"

namespace longtail::gpu {
namespace {

DeviceInfo describe(const cl::Platform& platform, const cl::Device& device) {
    const auto type = device.getInfo<CL_DEVICE_TYPE>();
    cl_bool shared = CL_FALSE;
    device.getInfo(CL_DEVICE_HOST_UNIFIED_MEMORY, &shared);
    return {.name = device.getInfo<CL_DEVICE_NAME>(),
            .platform = platform.getInfo<CL_PLATFORM_NAME>(),
            .type = (type & CL_DEVICE_TYPE_GPU) != 0   ? DeviceType::gpu
                    : (type & CL_DEVICE_TYPE_CPU) != 0 ? DeviceType::cpu
                                                       : DeviceType::accelerator,
            .memoryBytes = device.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>(),
            .computeUnits = device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>(),
            .sharesHostMemory = shared == CL_TRUE};
}

bool hasNvidiaLibrary() {
    try {
        const SharedLibrary library("libnvidia-opencl.so.1");
        return true;
    } catch (const Error&) {
        return false;
    }
}

class OpenClDevice final : public Device {
public:
    explicit OpenClDevice(const cl::Device& device) : context_(std::make_shared<Context>(device)) {}

    std::vector<std::shared_ptr<StageRunner>>
    prepare(const Response& response, std::span<const Partitions> stages, std::size_t threads) override {
        return explained([&]() -> std::vector<std::shared_ptr<StageRunner>> {
            // A queue for each response, so that preparing one does not stand in line with playing another.
            const auto queue = std::make_shared<Queue>(context_);
            if (stages.front().stage.takesLoans) // It is the only stage.
                return {std::make_shared<OfflineStage>(queue, stages.front(), response.inputs(), threads)};
            const auto input = std::make_shared<InputRing>(queue, response.inputs(), stages);
            std::vector<std::shared_ptr<StageRunner>> runners;
            for (const Partitions& partitions : stages)
                runners.push_back(std::make_shared<LiveStage>(queue, input, partitions, threads));
            return runners;
        });
    }

    std::shared_ptr<float> pin(std::size_t floats) override {
        try {
            return context_->pinned().allocate(floats);
        } catch (const cl::Error&) {
            return nullptr;
        }
    }

    void setTiming(bool on) override { context_->setTiming(on); }
    ActivitySeconds takeTimes() override {
        return explained([&] { return context_->takeTimes(); });
    }

private:
    std::shared_ptr<Context> context_;
};

class Driver final : public DeviceDriver {
public:
    std::vector<DeviceInfo> list() override {
        const KeepSignals keep;
        devices_.clear();
        cl_uint count = 0;
        if (clGetPlatformIDs(0, nullptr, &count) != CL_SUCCESS || count == 0)
            return {};
        std::vector<cl::Platform> platforms;
        explained([&] { return cl::Platform::get(&platforms); });
        std::vector<DeviceInfo> infos;
        for (const cl::Platform& platform : platforms) {
            try {
                std::vector<cl::Device> found;
                platform.getDevices(CL_DEVICE_TYPE_ALL, &found);
                for (const cl::Device& device : found) {
                    infos.push_back(describe(platform, device));
                    devices_.push_back(device);
                }
            } catch (const cl::Error&) {
                continue; // A driver left behind by hardware that is gone must not hide the others.
            }
        }
        return infos;
    }

    std::shared_ptr<Device> open(std::size_t index) override {
        return explained([&] {
            const cl::Device& device = devices_.at(index);
            // An older driver lacks functions that we call, and the loader would jump to nothing.
            if (const std::string version = device.getInfo<CL_DEVICE_VERSION>(); version < "OpenCL 1.2")
                throw Error("its driver has " + version + ", and Longtail needs OpenCL 1.2");
            return std::make_shared<OpenClDevice>(device);
        });
    }

    std::string advice() override {
        if (hasNvidiaLibrary())
            return "NVIDIA's OpenCL library is installed but offers no device. In a container it is often "
                   "not registered: run `mkdir -p ~/icd; echo libnvidia-opencl.so.1 > ~/icd/nvidia.icd; "
                   "export OCL_ICD_VENDORS=~/icd`";
        return "no OpenCL driver offers a GPU. Install your GPU's (on Debian: nvidia-opencl-icd, "
               "intel-opencl-icd or mesa-opencl-icd)";
    }

private:
    std::vector<cl::Device> devices_;
};

} // namespace
} // namespace longtail::gpu

#ifdef _WIN32
#define LONGTAIL_EXPORT __declspec(dllexport)
#else
#define LONGTAIL_EXPORT __attribute__((visibility("default")))
#endif

extern "C" LONGTAIL_EXPORT longtail::DeviceDriver* longtailDriver() {
    longtail::gpu::explained(longtail::gpu::FftPlan::setUpLibrary);
    return new longtail::gpu::Driver;
}
