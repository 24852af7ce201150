#include "Core/Error.h"
#include "Core/Parallel.h"
#include "Support/Catch.h"

using namespace longtail;

TEST_CASE("a crew runs every task of every loop once, and carries on after one that throws") {
    Crew crew(4);
    for (std::size_t loop = 0; loop < 300; ++loop) {
        std::vector<int> runs(loop % 11);
        crew.forEach(runs.size(), [&](std::size_t index) { ++runs[index]; });
        REQUIRE(runs == std::vector<int>(runs.size(), 1));
        const auto fail = [&](std::size_t index) {
            if (index == loop % 9)
                throw Error("one task");
        };
        REQUIRE_THROWS_WITH(crew.forEach(9, fail), "one task");
    }
}
