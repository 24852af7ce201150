// A thread for slow work that has no deadline: preparing, freeing, talking to drivers.
#pragma once

#include "Core/BackgroundThread.h"

#include <memory>

namespace longtail {

class Errands {
public:
    /// Something to look after whenever the bell rings.
    class Charge {
    public:
        virtual ~Charge() = default;
        virtual void attend() = 0;
    };

    explicit Errands(const char* name);
    ~Errands();

    /// Not the audio thread. Tasks run, and are destroyed, in order on the errands' thread. They must not
    /// throw.
    void post(std::function<void()> task);

    /// Not the audio thread. Waits for the tasks posted so far; false if the time ran out.
    bool drain(double timeoutSeconds);

    /// Not the audio thread. The charge is attended now and at each ring, for as long as it exists.
    void watch(std::weak_ptr<Charge> charge);

    /// Any thread, the audio thread too. Never blocks.
    void ring();

private:
    struct Shared;
    std::shared_ptr<Shared> shared_;
    BackgroundThread thread_;
};

} // namespace longtail
