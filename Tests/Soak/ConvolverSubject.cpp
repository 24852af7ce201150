// A bare convolver. It loses no input, so it must be exact as soon as its fades are over.
#include "Soak/Subject.h"

namespace longtail::test {
namespace {

class ConvolverSubject final : public Subject {
public:
    ConvolverSubject(Random random, std::shared_ptr<Environment> environment)
        : inputs_(between(random, 1, 3)), outputs_(between(random, 1, 3)), rateHz_(oneOf(random, ratesHz)),
          options_{.blockFrames = octavesBetween(random, 32, 4'096),
                   .latencyFrames = oneIn(random, 3) ? octavesBetween(random, 1, 8'192) : 0,
                   .historyFrames = longestResponse,
                   .device = oneIn(random, 4) ? onCpu : onFirstDevice,
                   .environment = std::move(environment)},
          response_(anyResponse(random)), convolver_(response_, options_) {}

    void rest() override {
        Random random(0);
        response_ = denseResponse(inputs_, outputs_, 10, 0, rateHz_);
        convolver_.setResponse(response_);
        playCalmly(random, promise().afterFrames);
    }

private:
    Response anyResponse(Random& random) const {
        std::vector<Path> paths = randomResponse(random, 2, longestResponse).paths();
        for (Path& path : paths)
            path = {random() % inputs_, random() % outputs_, path.taps};
        return {inputs_, outputs_, rateHz_, std::move(paths)};
    }

    Format format() const override { return {inputs_, outputs_, options_.blockFrames}; }
    void process(ConstChannels input, Channels output, Pace pace) override {
        convolver_.process(input, output, pace);
    }
    void reset() override { convolver_.reset(); }
    void settle() override { convolver_.settle(300); }
    Statistics statistics() const override { return convolver_.statistics(); }
    Placement placement() const override { return convolver_.placement(); }

    void interrupt(Random&) override { statistics(); }

    void change(Random& random, bool) override {
        placement();
        if (oneIn(random, 4))
            return;
        response_ = anyResponse(random);
        convolver_.setResponse(response_);
    }

    /// One fade may be under way, and the new response's is to come. Each begins with a call.
    Promise promise() override {
        const auto fadeFrames = static_cast<std::size_t>(Convolver::crossfadeSeconds * rateHz_);
        return {response_, options_.latencyFrames, 2 * (fadeFrames + options_.blockFrames)};
    }

    std::size_t inputs_;
    std::size_t outputs_;
    double rateHz_;
    LiveOptions options_;
    Response response_;
    Convolver convolver_;
};

} // namespace

std::unique_ptr<Subject> makeConvolverSubject(std::uint64_t seed, std::shared_ptr<Environment> environment) {
    return std::make_unique<ConvolverSubject>(Random(seed), std::move(environment));
}

} // namespace longtail::test
