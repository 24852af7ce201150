// A contender in a race: its instances, where it has got to in the input, and its errors so far.
#pragma once

#include "Contender.h"
#include "Probe.h"

#include <functional>
#include <random>

namespace longtail::bench {

class Entry {
public:
    Entry(std::string label, const Workload& work, const Probe& probe,
          const std::function<std::unique_ptr<Contender>()>& make)
        : name(std::move(label)), work_(work), probe_(&probe), tally_(probe),
          output_(work.outputs, work.blockFrames) {
        while (instances_.size() < work.instances && (instances_.empty() || canRun()))
            instances_.push_back(make());
    }

    bool canRun() const { return instances_.front() != nullptr; }
    Convolver* convolver() const { return instances_.front()->convolver(); }

    /// One call to every instance. They take turns at being last, and so at being checked. Returns its
    /// frames.
    std::size_t call(Pace pace) {
        frames_ = work_.ragged ? 1 + random_() % work_.blockFrames : work_.blockFrames;
        const ConstChannels input = probe_->input(played_, frames_);
        for (const auto& instance : instances_)
            instance->process(input, output_.view().slice(0, frames_), pace);
        if (instances_.size() > 1)
            std::swap(instances_.back(), instances_[random_() % instances_.size()]);
        played_ += frames_;
        return frames_;
    }

    /// Offline calls leave short jobs until they are due; live ones expect the workers to have kept up.
    void settle() {
        for (const auto& instance : instances_)
            if (Convolver* ours = instance != nullptr ? instance->convolver() : nullptr)
                ours->settle(60);
    }

    void checkLastCall() { tally_.check(output_.view().slice(0, frames_), played_ - frames_); }
    double errorDb() const { return tally_.errorDb(name, convolver() != nullptr ? -120 : -100); }

    std::uint64_t lateCalls() const {
        std::uint64_t count = 0;
        for (const auto& instance : instances_)
            count += instance->lateCalls();
        return count;
    }

    std::string name;

private:
    Workload work_;
    const Probe* probe_;
    Probe::Tally tally_;
    std::vector<std::unique_ptr<Contender>> instances_;
    Buffer output_;
    std::minstd_rand random_;
    std::uint64_t played_ = 0;
    std::size_t frames_ = 0;
};

} // namespace longtail::bench
