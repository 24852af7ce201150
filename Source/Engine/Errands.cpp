#include "Engine/Errands.h"

#include "Core/RealTime.h"

#include <atomic>
#include <mutex>
#include <utility>
#include <vector>

namespace longtail {

struct Errands::Shared {
    Semaphore bell;
    std::atomic<bool> rung = false;
    std::atomic<bool> stopping = false;
    std::mutex mutex;
    std::vector<std::function<void()>> tasks;
    std::vector<std::weak_ptr<Charge>> charges;

    void round() {
        std::unique_lock lock(mutex);
        std::erase_if(charges, [](const auto& charge) { return charge.expired(); });
        auto dueTasks = std::exchange(tasks, {});
        const auto dueCharges = charges;
        lock.unlock();

        for (auto& task : dueTasks)
            std::exchange(task, nullptr)();
        for (const auto& weak : dueCharges)
            if (const auto charge = weak.lock())
                charge->attend();
    }

    void work() {
        for (bool last = false; !last;) {
            bell.wait();
            rung.exchange(false);
            last = stopping;
            round();
        }
    }
};

Errands::Errands(const char* name)
    : shared_(std::make_shared<Shared>()), thread_(name, [shared = shared_] { shared->work(); }) {}

Errands::~Errands() {
    shared_->stopping = true;
    ring();
}

void Errands::post(std::function<void()> task) {
    const std::scoped_lock lock(shared_->mutex);
    shared_->tasks.push_back(std::move(task));
    ring();
}

bool Errands::drain(double timeoutSeconds) {
    const auto reached = std::make_shared<std::promise<void>>();
    const std::future<void> future = reached->get_future();
    post([reached] { reached->set_value(); });
    return future.wait_for(std::chrono::duration<double>(timeoutSeconds)) == std::future_status::ready;
}

void Errands::watch(std::weak_ptr<Charge> charge) {
    const std::scoped_lock lock(shared_->mutex);
    shared_->charges.push_back(std::move(charge));
    ring();
}

void Errands::ring() {
    if (!shared_->rung.exchange(true))
        shared_->bell.post();
}

} // namespace longtail
