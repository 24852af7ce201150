#include "Core/BackgroundThread.h"

#include "Core/RealTime.h"

namespace longtail {

BackgroundThread::BackgroundThread(const char* name, std::function<void()> body) {
    std::promise<void> finished;
    finished_ = finished.get_future();
    thread_ = std::thread([name, body = std::move(body), finished = std::move(finished)]() mutable {
        configureThread(name, ThreadPriority::normal);
        body();
        finished.set_value();
    });
}

BackgroundThread::~BackgroundThread() {
    const bool destroysItself = thread_.get_id() == std::this_thread::get_id();
    if (!destroysItself && finished_.wait_for(std::chrono::milliseconds(200)) == std::future_status::ready)
        thread_.join();
    else
        thread_.detach();
}

} // namespace longtail
