#include "Engine/WorkerPool.h"

#include "Core/RealTime.h"

#include <algorithm>
#include <cmath>
#include <mutex>
#include <utility>

namespace longtail {

/// What the threads own, should they outlive the pool.
class WorkerPool::Shared {
public:
    explicit Shared(std::size_t count) : threads(count) {}

    void wake(std::size_t count) {
        // A read-modify-write orders this after the publishing of the work, as a plain load would not.
        if (sleepers_.fetch_add(0) > 0)
            while (count-- > 0 && takeSleeper())
                semaphore_.post();
    }

    std::optional<Piece> claim() {
        const std::scoped_lock lock(mutex);
        for (;;) {
            const Survey found = survey();
            if (found.lane == nullptr)
                return std::nullopt;
            if (const auto index = (*found.lane)->claim()) {
                // Keep enough threads awake that the work would fill no more than a third of their time.
                const auto awake = static_cast<double>(threads - sleepers_);
                const double lacking =
                    std::min(std::ceil(3 * found.density) - awake, static_cast<double>(found.pieces - 1));
                if (lacking > 0)
                    wake(static_cast<std::size_t>(lacking));
                return Piece{*found.lane, *index, found.backlog.role};
            }
        }
    }

    void work(const char* name) {
        const FlushDenormals flush;
        bool realTime = false;
        const auto setRealTime = [&](bool wanted) {
            if (std::exchange(realTime, wanted) != wanted)
                configureThread(name, wanted ? ThreadPriority::realTime : ThreadPriority::normal);
        };
        while (!stopping) {
            const std::optional<Piece> piece = claim();
            // A thread that live lanes depend on must not be pushed aside, but a render must not starve the
            // desktop.
            setRealTime(servesLive_ && !(piece && piece->role == Lane::Role::offline));
            if (piece) {
                piece->run();
                continue;
            }
            ++sleepers_;
            const bool missedCall = hasWork() || stopping; // What came before we were counted woke nobody.
            if (!missedCall || !takeSleeper())
                semaphore_.wait();
        }
    }

    const std::size_t threads;
    std::mutex mutex;
    std::vector<std::shared_ptr<Lane>> lanes;
    std::atomic<bool> stopping = false;

private:
    struct Survey {
        const std::shared_ptr<Lane>* lane = nullptr; // The most urgent.
        Lane::Backlog backlog{};
        double density = 0; // Work over the time left for it, summed.
        std::size_t pieces = 0;
    };

    bool hasWork() {
        const std::scoped_lock lock(mutex);
        return survey().lane != nullptr;
    }

    Survey survey() {
        servesLive_ = std::ranges::any_of(lanes, [](const auto& lane) { return lane->isRealTime(); });
        Survey result;
        for (const auto& lane : lanes) {
            const auto backlog = lane->backlog();
            if (!backlog)
                continue;
            result.density += backlog->seconds / std::max(backlog->secondsLeft, 100e-6);
            result.pieces += backlog->pieces;
            if (result.lane == nullptr || std::pair(backlog->role, backlog->secondsLeft) <
                                              std::pair(result.backlog.role, result.backlog.secondsLeft)) {
                result.lane = &lane;
                result.backlog = *backlog;
            }
        }
        return result;
    }

    bool takeSleeper() {
        std::size_t sleepers = sleepers_;
        while (sleepers > 0 && !sleepers_.compare_exchange_weak(sleepers, sleepers - 1)) {
        }
        return sleepers > 0;
    }

    Semaphore semaphore_;
    std::atomic<bool> servesLive_ = false;
    std::atomic<std::size_t> sleepers_ = 0;
};

WorkerPool::WorkerPool(const char* name, std::size_t threads)
    : name_(name), shared_(std::make_shared<Shared>(threads)) {}

WorkerPool::~WorkerPool() {
    shared_->stopping = true;
    shared_->wake(shared_->threads);
}

void WorkerPool::add(std::shared_ptr<Lane> lane) {
    std::call_once(started_, [this] {
        for (std::size_t thread = 0; thread < shared_->threads; ++thread)
            threads_.emplace_back(name_, [shared = shared_, name = name_] { shared->work(name); });
    });
    {
        const std::scoped_lock lock(shared_->mutex);
        shared_->lanes.push_back(std::move(lane));
    }
    wake();
}

void WorkerPool::remove(const std::shared_ptr<Lane>& lane) {
    const std::scoped_lock lock(shared_->mutex);
    std::erase(shared_->lanes, lane);
}

void WorkerPool::wake(std::size_t count) {
    shared_->wake(count);
}

std::optional<WorkerPool::Piece> WorkerPool::claim() {
    return shared_->claim();
}

std::size_t WorkerPool::threads() const {
    return shared_->threads;
}

} // namespace longtail
