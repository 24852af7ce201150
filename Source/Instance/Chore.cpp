#include "Instance/Chore.h"

#include "Core/RealTime.h"

#include <algorithm>
#include <array>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

namespace longtail {

/// The threads of one lane. They live as long as any chore of that lane does.
class Chore::Crew {
public:
    static std::shared_ptr<Crew> of(Lane lane) {
        static std::mutex mutex;
        static std::array<std::weak_ptr<Crew>, 2> crews;
        const std::scoped_lock lock(mutex);
        std::weak_ptr<Crew>& known = crews.at(static_cast<std::size_t>(lane));
        std::shared_ptr<Crew> crew = known.lock();
        if (!crew)
            known = crew = std::make_shared<Crew>(lane == Lane::loading ? "longtail load" : "longtail shape");
        return crew;
    }

    explicit Crew(const char* name) : name_(name) {
        hire();
        hire();
    }

    ~Crew() {
        stopping_ = true;
        for (std::size_t count = 0; count < threads_.size(); ++count)
            wake();
        for (std::thread& thread : threads_)
            thread.join();
    }

    void add(Chore& chore) {
        const std::scoped_lock lock(mutex_);
        chores_.push_back(&chore);
    }

    void remove(Chore& chore) {
        std::unique_lock lock(mutex_);
        std::erase(chores_, &chore);
        rested_.wait(lock, [&] { return !chore.running_; });
    }

    void makeRoom() {
        const std::scoped_lock lock(mutex_);
        if (threads_.size() < chores_.size())
            hire();
    }

    void wake() { wake_.post(); }

    void finish(Chore& chore) {
        std::unique_lock lock(mutex_);
        ++chore.waiters_; // The threads leave it to us, so that a stream of requests cannot keep us waiting.
        rested_.wait(lock, [&] { return !chore.running_; });
        --chore.waiters_;
        if (chore.wanted_)
            run(chore, lock);
        if (chore.wanted_)
            wake();
    }

private:
    void hire() {
        threads_.emplace_back([this] {
            configureThread(name_, ThreadPriority::normal);
            work();
        });
    }

    void run(Chore& chore, std::unique_lock<std::mutex>& lock) {
        chore.running_ = true;
        chore.wanted_.exchange(false); // Reading it too makes what the requester wrote visible.
        lock.unlock();
        chore.task_();
        lock.lock();
        chore.running_ = false;
        rested_.notify_all();
    }

    void work() {
        const auto isDue = [](const Chore* chore) {
            return chore->wanted_ && !chore->running_ && chore->waiters_ == 0;
        };
        for (wake_.wait(); !stopping_; wake_.wait()) {
            std::unique_lock lock(mutex_);
            for (auto due = chores_.end(); (due = std::ranges::find_if(chores_, isDue)) != chores_.end();) {
                std::rotate(due, due + 1, chores_.end()); // To the back of the queue.
                run(*chores_.back(), lock);
            }
        }
    }

    const char* name_;
    std::mutex mutex_;
    std::condition_variable rested_;
    Semaphore wake_;
    std::vector<Chore*> chores_;
    std::atomic<bool> stopping_ = false;
    std::vector<std::thread> threads_;
};

Chore::Chore(Lane lane, std::function<void()> task) : crew_(Crew::of(lane)), task_(std::move(task)) {
    crew_->add(*this);
}

Chore::~Chore() {
    crew_->remove(*this);
}

void Chore::request() {
    if (!wanted_.exchange(true))
        crew_->wake();
}

void Chore::makeRoom() {
    crew_->makeRoom();
}

void Chore::finish() {
    if (wanted_ || running_)
        crew_->finish(*this);
}

} // namespace longtail
