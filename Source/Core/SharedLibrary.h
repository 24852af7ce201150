// Code that is loaded at run time, so that the program starts where it is missing.
#pragma once

#include <filesystem>

namespace longtail {

/// A library that stays loaded until the process ends: drivers leave threads behind.
class SharedLibrary {
public:
    /// A bare name is looked up as the system does. Throws Error with the loader's own reason.
    explicit SharedLibrary(const std::filesystem::path& file);

    /// Throws Error when the library lacks the function.
    template <typename Function>
    Function* function(const char* name) const {
        return reinterpret_cast<Function*>(symbol(name));
    }

private:
    void* symbol(const char* name) const;
    void* handle_;
};

/// The folder of the program or plugin that this code is linked into.
std::filesystem::path binaryFolder();

} // namespace longtail
