// The devices of one driver, each opened once and served by one thread of its own.
#pragma once

#include "Engine/Devices.h"
#include "Engine/Errands.h"
#include "Engine/WorkerPool.h"

#include <map>
#include <set>
#include <utility>

namespace longtail {

class DeviceHub {
public:
    /// The process's OpenCL devices. Never destroyed: a driver that hangs must not hold up the exit.
    static DeviceHub& shared();

    /// `connect` is called once, at the first need, and may throw.
    explicit DeviceHub(std::function<std::shared_ptr<DeviceDriver>()> connect);

    struct OpenDevice {
        DeviceInfo info;
        std::shared_ptr<Device> device;
        std::shared_ptr<WorkerPool> thread; ///< For live stages.

        /// The setup thread's: the shapes of offline stage that have passed the self-check.
        using Shapes = std::set<std::array<std::size_t, 4>>;
        std::shared_ptr<Shapes> checked = std::make_shared<Shapes>();
    };

    // Any of these may take as long as the driver does.
    DeviceList list();
    /// The number of the device that a choice stands for. Throws Error, with the way out, when there is none.
    std::size_t find(DeviceChoice choice);
    OpenDevice open(std::size_t index);

    /// Whether `list` has its answer, and so returns at once. Wait-free.
    bool isListed() const { return listed_; }

    /// Once one caller has waited in vain for that, no later one waits. Wait-free.
    void markListLate() { listLate_ = true; }
    bool isListLate() const { return listLate_; }

    /// Once the driver has left one convolver waiting in vain, no later one waits for it again. Wait-free.
    void markHung() { hung_ = true; }
    bool isHung() const { return hung_; }

    /// Where convolvers do their talking to the driver: preparing stages and freeing them. It is apart from
    /// the devices' own threads, because compiling for one convolver would make all others late.
    const std::shared_ptr<Errands>& setup() const { return setup_; }

    /// The same object, whose freeing, which calls the driver and so may hang, is left to that thread.
    template <typename Object>
    std::shared_ptr<Object> freedInSetup(std::shared_ptr<Object> object) const {
        Object* plain = object.get();
        return {plain, [setup = setup_, object = std::move(object)](Object*) mutable {
                    std::exchange(setup, nullptr)->post([last = std::move(object)] {});
                }};
    }

private:
    std::function<std::shared_ptr<DeviceDriver>()> connect_;
    std::atomic<bool> hung_ = false;
    std::mutex mutex_;
    std::shared_ptr<DeviceDriver> driver_;
    DeviceList list_;
    std::atomic<bool> listed_ = false;
    std::atomic<bool> listLate_ = false;
    std::map<std::size_t, OpenDevice> open_;
    std::shared_ptr<Errands> setup_ = std::make_shared<Errands>("longtail setup");
};

} // namespace longtail
