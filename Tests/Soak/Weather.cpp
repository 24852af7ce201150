#include "Soak/Weather.h"

#include "Soak/Subject.h"

#include <csignal>
#include <filesystem>

#include <poll.h>
#include <unistd.h>

namespace longtail::test {
namespace {

/// Stops one of this process's threads wherever it happens to be, as a scheduler with other work would.
void starveAnyThread(Random& random) {
    std::vector<pid_t> threads;
    for (const auto& task : std::filesystem::directory_iterator("/proc/self/task"))
        threads.push_back(std::stoi(task.path().filename()));
    if (const pid_t thread = threads[random() % threads.size()]; thread != gettid())
        tgkill(getpid(), thread, SIGUSR1);
}

void starve(int) {
    const int error = errno;
    poll(nullptr, 0, 15); // A wait that the real-time trap does not blame on the thread.
    errno = error;
}

void breakDevice(Random& random, FakeDevice& device) {
    // A failure to list is for good, and a lie after the self-check is beyond anyone's knowing.
    const Step step = oneOf(random, std::array{Step::open, Step::prepare, Step::selfCheck, Step::forward,
                                               Step::multiply, Step::inverse, Step::release});
    const Fault fault = oneOf(random, std::array{Fault::fails, Fault::hangs, Fault::hangs, Fault::lies});
    device.inject(step, fault == Fault::lies && step != Step::selfCheck ? Fault::hangs : fault);
}

} // namespace

std::jthread startWeather(std::uint64_t seed, FakeDevice& lasting, FakeDevice& mortal) {
    std::signal(SIGUSR1, starve);
    return std::jthread([seed, &lasting, &mortal](const std::stop_token& stop) {
        for (Random random(seed); !stop.stop_requested();) {
            FakeDevice& device = oneIn(random, 3) ? lasting : mortal;
            if (oneIn(random, 2))
                breakDevice(random, device);
            for (std::size_t left = octavesBetween(random, 1, 60); left > 0; --left) {
                starveAnyThread(random);
                pauseUpTo(random, 5'000);
            }
            if (oneIn(random, 20) && mortal.isHung()) {
                mortal.advance(200);
                pauseUpTo(random, 20'000);
            }
            device.heal();
        }
    });
}

} // namespace longtail::test
