// The built command line, run as a user runs it, in a folder of its own.
#pragma once

#include "Files/Scratch.h"

namespace longtail::test {

struct Result {
    int status = 0;
    std::string out;
    std::string err;
};

class Shell : public Scratch {
public:
    /// A line of bash, in which `longtail` is the program that was built. A pipeline fails if any part does.
    Result run(const std::string& line) const;

    /// Fails the test unless the status is 0.
    Result succeed(const std::string& line) const;

    Audio audio(std::string_view name) const { return readAudio(*this / name); }

private:
    Scratch streams_;
};

} // namespace longtail::test
