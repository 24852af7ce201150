#include "Core/Parallel.h"

#include <utility>

namespace longtail {

Crew::~Crew() {
    {
        const std::scoped_lock lock(mutex_);
        dismissed_ = true;
    }
    called_.notify_all();
    for (std::thread& helper : helpers_)
        helper.join();
}

void Crew::forEach(std::size_t count, const std::function<void(std::size_t)>& task) {
    helpers_.reserve(std::min(threads_, count));
    std::unique_lock lock(mutex_);
    task_ = &task;
    count_ = count;
    next_ = 0;
    lock.unlock();
    called_.notify_all();
    try {
        while (helpers_.size() + 1 < std::min(threads_, count))
            helpers_.emplace_back([this] { help(); });
    } catch (const std::exception&) {
        threads_ = helpers_.size() + 1; // The system allows no more.
    }

    lock.lock();
    work(lock);
    finished_.wait(lock, [this] { return working_ == 0; });
    if (failure_)
        std::rethrow_exception(std::exchange(failure_, nullptr));
}

void Crew::help() {
    std::unique_lock lock(mutex_);
    for (;;) {
        called_.wait(lock, [this] { return dismissed_ || next_ < count_; });
        if (dismissed_)
            return;
        work(lock);
    }
}

void Crew::work(std::unique_lock<std::mutex>& lock) {
    ++working_;
    lock.unlock();
    std::exception_ptr failure;
    try {
        for (std::size_t index = next_++; index < count_; index = next_++)
            (*task_)(index);
    } catch (...) {
        next_ = count_;
        failure = std::current_exception();
    }
    lock.lock();
    if (!failure_)
        failure_ = std::move(failure);
    if (--working_ == 0)
        finished_.notify_one();
}

void parallelFor(std::size_t count, std::size_t threads, const std::function<void(std::size_t)>& task) {
    Crew(threads).forEach(count, task);
}

} // namespace longtail
