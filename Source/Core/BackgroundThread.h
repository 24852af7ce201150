// A thread that cannot hold up its owner's destructor.
#pragma once

#include <functional>
#include <future>
#include <thread>

namespace longtail {

/// The owner tells the body to return, then destroys this. A body that is stuck, in a driver say, is left
/// behind after a moment, so it must own whatever it uses.
class BackgroundThread {
public:
    BackgroundThread(const char* name, std::function<void()> body);
    ~BackgroundThread();

private:
    std::future<void> finished_;
    std::thread thread_;
};

} // namespace longtail
