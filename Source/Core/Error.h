// The one exception that the library throws.
#pragma once

#include <stdexcept>

namespace longtail {

/// A failure whose message is fit to show a user: it names the thing, the cause and the way out.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

} // namespace longtail
