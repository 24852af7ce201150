#include "Support/FakeDevice.h"

#include "Cpu/CpuStage.h"
#include "Dsp/Samples.h"

#include <stdexcept>

namespace longtail::test {

struct FakeDevice::Script {
    std::mutex mutex;
    std::condition_variable changed;
    Step step = Step::list;
    Fault fault = Fault::none;
    std::size_t fromPiece = 0;
    std::map<Step, int> waiting;
    std::atomic<std::size_t> pieces = 0;
    std::atomic<double> seconds = 0;

    /// Returns whether to lie.
    bool reach(Step reached) {
        std::unique_lock lock(mutex);
        if (pieces < fromPiece)
            return false;
        if (step == reached && fault == Fault::fails && reached != Step::release)
            throw std::runtime_error("the fake device broke");
        if (step == reached && fault == Fault::hangs) {
            ++waiting[reached];
            changed.wait(lock, [&] { return fault != Fault::hangs || step != reached; });
            --waiting[reached];
        }
        return step == reached && fault == Fault::lies;
    }
};

namespace {

using Script = std::shared_ptr<FakeDevice::Script>;

class Runner final : public StageRunner {
public:
    Runner(Script script, const Partitions& partitions)
        : script_(std::move(script)), size_(partitions.stage.size), stage_(partitions, 1) {}
    ~Runner() override { script_->reach(Step::release); }

    PieceCounts pieces() const override { return stage_.pieces(); }
    std::size_t bytes() const override { return stage_.bytes(); }

    void run(const Job& job, Phase phase, std::size_t piece) override {
        if (job.loan != nullptr)
            return phase == Phase::inverse ? runOnLoan(job) : void();
        constexpr std::array steps{Step::forward, Step::multiply, Step::inverse};
        const bool isSelfCheck = std::this_thread::get_id() == preparer_;
        if (!script_->reach(isSelfCheck ? Step::selfCheck : steps[static_cast<std::size_t>(phase)]) ||
            phase != Phase::multiply)
            stage_.run(job, phase, piece);
        script_->pieces += isSelfCheck ? 0 : 1;
    }

private:
    void runOnLoan(const Job& job) {
        Buffer input(job.input.channels(), size_);
        Buffer output(job.output.channels(), size_);
        for (std::size_t block = 0; block < job.blocks; ++block) {
            const std::size_t frames = job.blockOf(job.input, block, size_).frames();
            job.loan->use([&] {
                for (std::size_t channel = 0; channel < input.channels(); ++channel)
                    copyFinite(job.blockOf(job.input, block, size_)[channel], input[channel].data());
            });
            runWhole(*this, {job.firstBlock + static_cast<Frame>(block), 1, frames, job.restart && block == 0,
                             true, input.view(), output.view()});
            job.loan->use([&] {
                copy(output.view().slice(0, frames), job.blockOf(job.output, block, size_));
                job.loan->deliveredFrames += frames;
            });
        }
    }

    Script script_;
    std::size_t size_;
    CpuStage stage_;
    std::thread::id preparer_ = std::this_thread::get_id();
};

class Driver final : public DeviceDriver, public Device, public std::enable_shared_from_this<Driver> {
public:
    explicit Driver(Script script) : script_(std::move(script)) {}

    std::vector<DeviceInfo> list() override {
        script_->reach(Step::list);
        return {{"Fake GPU", "Tests", DeviceType::gpu, std::size_t{1} << 33, 64}};
    }

    std::string advice() override { return {}; }

    std::shared_ptr<Device> open(std::size_t) override {
        script_->reach(Step::open);
        return shared_from_this();
    }

    std::vector<std::shared_ptr<StageRunner>> prepare(const Response&, std::span<const Partitions> stages,
                                                      std::size_t) override {
        script_->reach(Step::prepare);
        std::vector<std::shared_ptr<StageRunner>> runners;
        for (const Partitions& partitions : stages)
            runners.push_back(std::make_shared<Runner>(script_, partitions));
        return runners;
    }

private:
    Script script_;
};

} // namespace

FakeDevice::FakeDevice() : script_(std::make_shared<Script>()) {
    environment = std::make_shared<Environment>(
        2, std::make_shared<DeviceHub>([script = script_] { return std::make_shared<Driver>(script); }));
    environment->nowSeconds = [script = script_] { return script->seconds.load(); };
    environment->costs.deviceJobSeconds = 1e-6; // So that even a small response gives it most of the work.
}

FakeDevice::~FakeDevice() {
    heal();
    environment->devices().setup()->drain(60);
}

void FakeDevice::inject(Step step, Fault fault, std::size_t afterPieces) {
    const std::scoped_lock lock(script_->mutex);
    script_->fromPiece = script_->pieces + afterPieces;
    script_->step = step;
    script_->fault = fault;
    script_->changed.notify_all();
}

bool FakeDevice::isHung() const {
    const std::scoped_lock lock(script_->mutex);
    return script_->fault == Fault::hangs && script_->waiting[script_->step] > 0;
}

void FakeDevice::advance(double seconds) {
    script_->seconds += seconds;
}

std::jthread FakeDevice::runClock() {
    return std::jthread([this](const std::stop_token& stop) {
        for (; !stop.stop_requested(); std::this_thread::sleep_for(std::chrono::milliseconds(1)))
            advance(isHung() ? 10 : 0);
    });
}

std::size_t FakeDevice::piecesRun() const {
    return script_->pieces;
}

} // namespace longtail::test
