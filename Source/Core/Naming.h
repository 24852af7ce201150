// Adding to an error what its thrower could not know.
#pragma once

#include "Core/Error.h"

#include <string>

namespace longtail {

/// Runs `work`, and puts `subject`, such as a file's name, before the message of any Error.
template <typename Work>
auto naming(const std::string& subject, Work&& work) {
    try {
        return work();
    } catch (const Error& error) {
        throw Error(subject + ": " + error.what());
    }
}

} // namespace longtail
