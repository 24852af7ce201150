#include "Contender.h"

#include "Core/Buffer.h"
#include "Core/Error.h"

namespace longtail::bench {
namespace {

class Longtail final : public Contender {
public:
    Longtail(const Response& response, const LiveOptions& options) : convolver_(response, options) {
        convolver_.settle(600);
        Buffer silence(limits::channels, 1); // Takes up the device's voice.
        convolver_.process(silence.view().subset(0, response.inputs()),
                           silence.view().subset(0, response.outputs()));
        convolver_.settle(600);
    }

    void process(ConstChannels input, Channels output, Pace pace) override {
        convolver_.process(input, output, pace);
    }
    std::uint64_t lateCalls() const override { return convolver_.statistics().lateCalls; }
    Convolver* convolver() override { return &convolver_; }

private:
    Convolver convolver_;
};

} // namespace

std::unique_ptr<Contender> makeLongtail(const Response& response, const Workload& work, LiveOptions options) {
    options.blockFrames = work.blockFrames;
    auto contender = std::make_unique<Longtail>(response, options);
    const Placement placement = contender->convolver()->placement();
    const bool named =
        options.device.kind == DeviceChoice::Kind::gpu || options.device.kind == DeviceChoice::Kind::opencl;
    if (named && placement.device.empty())
        throw Error("the device is not in use: " + placement.reason);
    return contender;
}

} // namespace longtail::bench
