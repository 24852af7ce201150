#include "Response/Response.h"

#include "Support/Catch.h"

#include <cmath>

using namespace longtail;
using namespace longtail::test;

TEST_CASE("a response is as long as its longest path") {
    const Response response(2, 1, 48'000, {{0, 0, makeTaps({1, 2})}, {1, 0, makeTaps({1, 2, 3})}});
    CHECK(response.frames() == 3);
}

TEST_CASE("a response past a limit is refused with the cause") {
    const Taps unit = makeTaps({1});
    CHECK_THROWS_WITH(Response(257, 1, 48'000, {}), mentions("257"));
    CHECK_THROWS_WITH(Response(1, 0, 48'000, {}), mentions("1 to 256"));
    CHECK_THROWS_WITH(Response(1, 1, 999, {}), mentions("999 Hz"));
    CHECK_THROWS_WITH(Response(1, 1, 48'000, {{0, 1, unit}}), mentions("outside"));
    CHECK_THROWS_WITH(Response(1, 1, 1'000, {{0, 0, makeTaps(std::vector<float>(601'000))}}),
                      mentions("601.0 s"));
    CHECK_THROWS_WITH(Response(1, 1, 48'000, {{0, 0, makeTaps({0, 0, NAN})}}),
                      mentions("NaN or infinity at frame 2"));
}
