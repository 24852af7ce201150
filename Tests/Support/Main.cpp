#include "Support/Catch.h"

#include <iostream>

int runCatch(int argc, char** argv);

namespace {
bool skipped = false;
} // namespace

void longtail::test::skip(const std::string& reason) {
    std::cout << "skipped \"" << Catch::getResultCapture().getCurrentTestName() << "\": " << reason << '\n';
    skipped = true;
}

int main(int argc, char** argv) {
    constexpr int skippedStatus = 77;
    if (runCatch(argc, argv) != 0)
        return 1;
    return skipped ? skippedStatus : 0;
}
