// A GPU that does as the test says. It computes on the CPU, and fails, hangs or lies at a chosen step.
#pragma once

#include "Engine/Environment.h"

#include <condition_variable>

namespace longtail::test {

enum class Step { list, open, prepare, selfCheck, forward, multiply, inverse, release };
enum class Fault { none, fails, hangs, lies };

/// The environment's clock moves only by `advance`.
class FakeDevice {
public:
    FakeDevice();
    /// Lets a hung driver go, and waits for its threads.
    ~FakeDevice();

    /// From now on, or once that many more pieces have run, that step goes wrong.
    void inject(Step step, Fault fault, std::size_t afterPieces = 0);
    /// Ends the fault, and any hang.
    void heal() { inject(Step::list, Fault::none); }

    bool isHung() const;
    void advance(double seconds);
    /// Lets time pass, quickly, whenever the device hangs.
    std::jthread runClock();
    std::size_t piecesRun() const;

    std::shared_ptr<Environment> environment;

    struct Script;

private:
    std::shared_ptr<Script> script_;
};

} // namespace longtail::test
