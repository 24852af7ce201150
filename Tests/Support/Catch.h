// Catch2, in version 2 (Debian 12, Ubuntu 22.04) or version 3, and what the tests add to it.
#pragma once

#if __has_include(<catch2/catch_all.hpp>)
#include <catch2/catch_all.hpp>
using Catch::Approx;
#else
#include <catch2/catch.hpp>
#endif

#include <string>

namespace longtail::test {

/// Matches an exception's message: `CHECK_THROWS_WITH(call(), mentions("3 channels"))`.
inline auto mentions(const std::string& text) {
#if __has_include(<catch2/catch_all.hpp>)
    return Catch::Matchers::ContainsSubstring(text);
#else
    return Catch::Matchers::Contains(text);
#endif
}

/// Reports that the running test cannot run here; the test then returns.
/// CTest shows the whole program as skipped, so such tests get a program of their own.
void skip(const std::string& reason);

} // namespace longtail::test
