// Catch2's own code, which is slow to compile, and so is compiled once.
#if __has_include(<catch2/catch_all.hpp>)
#include <catch2/catch_all.hpp>
#else
#define CATCH_CONFIG_RUNNER
#include <catch2/catch.hpp>
#endif

int runCatch(int argc, char** argv) {
    return Catch::Session().run(argc, argv);
}
