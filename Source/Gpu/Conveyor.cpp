#include "Gpu/Conveyor.h"

#include "Core/Parallel.h"

namespace longtail::gpu {

class Conveyor::Trip {
public:
    Trip(Conveyor& conveyor, const Cargo& cargo)
        : conveyor_(conveyor), cargo_(cargo), loadFrames_(conveyor.batch_ * conveyor.size_),
          loads_((cargo.frames + loadFrames_ - 1) / loadFrames_),
          crew_(threadsToCopy(cargo.frames * conveyor.rows_, conveyor.threads_)) {}

    ~Trip() {
        for (const Queue* queue : {&conveyor_.up_, conveyor_.queue_.get(), &conveyor_.down_})
            queue->drain();
    }
    Trip(const Trip&) = delete;
    Trip& operator=(const Trip&) = delete;

    void run() {
        for (std::size_t load = 0; load < loads_ + slots; ++load) {
            const std::size_t returning = load < slots ? loads_ : load - slots;
            Slot& slot = slots_.at(load % slots);
            if (returning < loads_)
                slot.done.wait();
            if (load < loads_ && !slot.tray && (isCopied(cargo_.up) || isCopied(cargo_.down)))
                slot.tray = conveyor_.queue_->context()->pinned().borrow(conveyor_.rows_ * loadFrames_);
            if (cargo_.loan == nullptr) {
                exchange(slot, returning, load);
            } else {
                cargo_.loan->use([&] {
                    exchange(slot, returning, load);
                    if (returning < loads_)
                        cargo_.loan->deliveredFrames = returning * loadFrames_ + framesOf(returning);
                });
            }
            if (load < loads_)
                send(slot, load);
            // Drivers start copies in the order given, so a download that waits for its work would hold up
            // the next upload if it came first.
            if (load > 0 && load <= loads_ && cargo_.down.rows > 0)
                bringBack(load - 1);
        }
    }

private:
    static constexpr std::size_t slots = std::tuple_size_v<decltype(buffers_)>;

    struct Slot {
        std::shared_ptr<float> tray;
        cl::Event done;
    };

    static bool isCopied(const Side& side) { return side.rows > 0 && !side.pinned.first; }

    /// None for a load past the last.
    std::size_t framesOf(std::size_t load) const {
        return load < loads_ ? std::min(loadFrames_, cargo_.frames - load * loadFrames_) : 0;
    }

    /// Each block of the tray is emptied and filled again at once, while it is in the cache.
    void exchange(const Slot& slot, std::size_t returning, std::size_t leaving) {
        if (!slot.tray)
            return;
        const std::size_t size = conveyor_.size_;
        const std::size_t batch = conveyor_.batch_;
        const auto copy = [&](const Side& side, std::size_t load, std::size_t cell) {
            if (isCopied(side) && cell / batch < side.rows && cell % batch * size < framesOf(load))
                side.copy(cell / batch, load * batch + cell % batch, slot.tray.get() + cell * size);
        };
        const std::size_t cellsPerTask = std::max<std::size_t>(1, 32'768 / size);
        crew_.forEach((conveyor_.rows_ * batch + cellsPerTask - 1) / cellsPerTask, [&](std::size_t task) {
            for (std::size_t cell = task * cellsPerTask; cell < (task + 1) * cellsPerTask; ++cell) {
                copy(cargo_.down, returning, cell);
                copy(cargo_.up, leaving, cell);
            }
        });
    }

    HostRows hostRows(const Side& side, const Slot& slot, std::size_t load) const {
        if (isCopied(side))
            return {slot.tray.get(), framesOf(load), side.rows, loadFrames_, loadFrames_};
        return {side.pinned.first.get() + load * loadFrames_, framesOf(load), side.rows, side.pinned.pitch,
                loadFrames_};
    }

    void send(Slot& slot, std::size_t load) {
        Queue& queue = *conveyor_.queue_;
        cl::Buffer& buffer = conveyor_.buffers_.at(load % slots);
        if (buffer() == nullptr)
            buffer = conveyor_.up_.allocate(conveyor_.rows_ * loadFrames_);
        conveyor_.up_.write(buffer, 0, hostRows(cargo_.up, slot, load));
        queue.follow(conveyor_.up_.mark());
        cargo_.work(load * conveyor_.batch_, framesOf(load), buffer);
        slot.done = queue.mark();
    }

    void bringBack(std::size_t load) {
        Slot& slot = slots_.at(load % slots);
        conveyor_.down_.follow(slot.done);
        slot.done =
            conveyor_.down_.read(conveyor_.buffers_.at(load % slots), hostRows(cargo_.down, slot, load));
    }

    Conveyor& conveyor_;
    const Cargo& cargo_;
    std::size_t loadFrames_, loads_;
    Crew crew_;
    std::array<Slot, slots> slots_;
};

Conveyor::Conveyor(std::shared_ptr<Queue> queue, std::size_t size, std::size_t batch, std::size_t rows,
                   std::size_t threads)
    : queue_(std::move(queue)), up_(queue_->context()), down_(queue_->context()), size_(size), batch_(batch),
      rows_(rows), threads_(threads) {}

void Conveyor::carry(const Cargo& cargo) {
    Trip(*this, cargo).run();
}

} // namespace longtail::gpu
