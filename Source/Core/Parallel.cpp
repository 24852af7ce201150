#include "Core/Parallel.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <vector>

namespace longtail {

void parallelFor(std::size_t count, std::size_t threads, const std::function<void(std::size_t)>& task) {
    std::atomic<std::size_t> next = 0;
    const auto work = [&] {
        try {
            for (std::size_t index = next++; index < count; index = next++)
                task(index);
        } catch (...) {
            next = count;
            throw;
        }
    };

    std::vector<std::future<void>> helpers; // Their destructors join, should the caller's share throw.
    for (std::size_t thread = 1; thread < std::min(threads, count); ++thread)
        helpers.push_back(std::async(std::launch::async, work));
    work();
    for (auto& helper : helpers)
        helper.get();
}

} // namespace longtail
