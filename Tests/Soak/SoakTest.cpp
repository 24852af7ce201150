// The soak: convolvers, plugin instances and offline jobs go through storm after storm, all at once.
// LONGTAIL_SOAK_SECONDS and LONGTAIL_SOAK_SEED set its length and what is done. The seed cannot fix how the
// threads interleave, so a failure may take a few runs to come again.
#include "Files/Scratch.h"
#include "Response/Spectrum.h"
#include "Soak/Footprint.h"
#include "Soak/OfflineJob.h"
#include "Soak/Subject.h"
#include "Soak/Weather.h"
#include "Support/Catch.h"

#include <fmt/core.h>

#include <csignal>
#include <future>

#include <unistd.h>

using namespace longtail;
using namespace longtail::test;

namespace {

using Subjects = std::vector<std::shared_ptr<Subject>>;

std::uint64_t fromEnvironment(const char* name, std::uint64_t otherwise) {
    const char* text = std::getenv(name);
    return text != nullptr ? std::stoull(text) : otherwise;
}

/// Aborts, so that a debugger or a core file shows where, unless it is called again in time.
void watchForHang(unsigned seconds) {
    std::signal(SIGALRM, [](int) {
        constexpr std::string_view message = "the soak hangs\n";
        std::ignore = write(STDERR_FILENO, message.data(), message.size());
        std::abort();
    });
    alarm(seconds);
}

/// Each on a thread of its own, with a seed of its own.
void forAll(const Subjects& subjects, Random& random,
            const std::function<void(Subject&, std::uint64_t)>& work) {
    std::vector<std::future<void>> threads;
    for (const auto& subject : subjects)
        threads.push_back(std::async(std::launch::async, work, std::ref(*subject), random()));
    for (std::size_t subject = 0; subject < threads.size(); ++subject) {
        CAPTURE(subject);
        REQUIRE_NOTHROW(threads[subject].get());
    }
}

/// Two subjects last from the first storm to the last. The others, and their device, last one season.
class Soak {
public:
    explicit Soak(std::uint64_t seed) : random_(seed) {
        writeResponses(folder_, seed);
        for (std::size_t size = 256; size <= 1 << 17; size *= 2)
            const Fourier kept(size); // The library keeps these from their first use on.
        veterans_ = {makeConvolverSubject(random_(), device_.environment),
                     makeInstanceSubject(folder_, device_.environment)};
    }

    /// Ends at rest.
    void runSeason() {
        runStorms();
        for (const auto& veteran : veterans_)
            veteran->rest();
    }

    Tally tally;

private:
    void runStorms() {
        FakeDevice mortal;
        Subjects subjects = veterans_;
        subjects.push_back(makeInstanceSubject(folder_, mortal.environment));
        const std::size_t firstConvolver = subjects.size();
        while (subjects.size() < firstConvolver + 3)
            subjects.push_back(makeConvolverSubject(random_(), mortal.environment));

        for (int storm = 0; storm < 4; ++storm) {
            CAPTURE(storm);
            watchForHang(240);
            {
                const std::jthread weather = startWeather(random_(), device_, mortal);
                const std::size_t replaced = between(random_, firstConvolver, subjects.size() - 1);
                std::future<void> jobs = std::async(std::launch::async, [&, seed = random_()] {
                    for (std::uint64_t job = 0; job < 3; ++job, ++tally.offlineJobs)
                        tally.offlineRescues += runOfflineJob(seed + job, mortal.environment) ? 1 : 0;
                });
                forAll(subjects, random_, &Subject::storm);
                REQUIRE_NOTHROW(jobs.get());
                subjects[replaced] = makeConvolverSubject(random_(), mortal.environment);
            }
            recover(subjects);
        }

        // In a storm, a change of response or an offline call often mends a loss before it can be heard.
        mortal.inject(Step::multiply, Fault::fails);
        forAll(subjects, random_, [](Subject& subject, std::uint64_t seed) {
            Random random(seed);
            subject.playCalmly(random, 20'000);
        });
        mortal.heal();
        recover(subjects);
    }

    void recover(const Subjects& subjects) {
        forAll(subjects, random_,
               [&](Subject& subject, std::uint64_t seed) { subject.recover(seed, tally); });
    }

    Random random_;
    Scratch folder_;
    FakeDevice device_;
    Subjects veterans_;
};

/// The margins are for small things that are made on first use, and for the device's threads.
bool hasGrown(const Footprint& first, const Footprint& now) {
    return now.heapBytes > first.heapBytes + 150'000 + heapCacheBytes() ||
           now.residentBytes > first.residentBytes + 12'000'000 || now.threads > first.threads + 3 ||
           now.openFiles > first.openFiles;
}

/// Background threads free what is left in their own time, which a leak outlasts.
Footprint footprintAfter(const Footprint& first) {
    for (int attempt = 0;; ++attempt) {
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
        if (const Footprint now = measureFootprint(); !hasGrown(first, now) || attempt == 200)
            return now;
    }
}

bool hasSeenEverything(const Tally& tally) {
    return tally.afterLateness > 0 && tally.onDevice > 0 && tally.afterDeviceLoss > 0 &&
           tally.offlineRescues > 0;
}

} // namespace

TEST_CASE("storm after storm leaves every subject exact, and the process no larger") {
    const std::uint64_t seed = fromEnvironment("LONGTAIL_SOAK_SEED", 1);
    const std::chrono::seconds length(fromEnvironment("LONGTAIL_SOAK_SECONDS", 30));
    const auto end = std::chrono::steady_clock::now() + length;
    CAPTURE(seed);
    watchForHang(240);
    startMeasuring();
    Soak soak(seed);
    soak.runSeason();
    std::this_thread::sleep_for(std::chrono::milliseconds(300));
    const Footprint first = measureFootprint();
    CAPTURE(first.heapBytes, first.residentBytes, first.threads, first.openFiles);

    int overtime = 0;
    for (int season = 2;; ++season) {
        CAPTURE(season);
        soak.runSeason();
        const Footprint now = footprintAfter(first);
        const Tally& tally = soak.tally;
        fmt::print("season {}: {} recoveries ({} after lateness, {} on a device, {} after its loss), "
                   "{} offline jobs ({} rescued), heap {} kB, resident {} kB, {} threads\n",
                   season, tally.recoveries.load(), tally.afterLateness.load(), tally.onDevice.load(),
                   tally.afterDeviceLoss.load(), tally.offlineJobs.load(), tally.offlineRescues.load(),
                   now.heapBytes / 1000, now.residentBytes / 1000, now.threads);
        std::fflush(stdout);

        CAPTURE(now.openFiles);
        REQUIRE_FALSE(hasGrown(first, now));
        if (std::chrono::steady_clock::now() < end)
            continue;
        if (hasSeenEverything(tally))
            break;
        REQUIRE(++overtime < 20);
    }
}
