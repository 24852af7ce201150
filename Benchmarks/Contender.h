// A live convolver under measurement: ours, or a peer with its best settings.
#pragma once

#include "Engine/Convolver.h"
#include "Workload.h"

namespace longtail::bench {

class Contender {
public:
    virtual ~Contender() = default;

    /// With no latency. At `Pace::offline` it waits for its threads, so that nothing is dropped.
    virtual void process(ConstChannels input, Channels output, Pace pace) = 0;

    /// How many calls so far lacked part of their output.
    virtual std::uint64_t lateCalls() const { return 0; }

    /// Ours, for its plan and statistics.
    virtual Convolver* convolver() { return nullptr; }
};

/// The options' block length is the workload's. Returns once any device has taken over.
std::unique_ptr<Contender> makeLongtail(const Response& response, const Workload& work, LiveOptions options);

/// Null where it cannot run the workload without latency: it needs steady blocks of a power of two from 64.
std::unique_ptr<Contender> makeZita(const Response& response, const Workload& work);

/// A head of 0 is uniform partitions.
std::unique_ptr<Contender> makeJuce(const Response& response, const Workload& work, int headFrames);

} // namespace longtail::bench
