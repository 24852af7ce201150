// Merely listing POCL's devices makes it and its compiler, LLVM, take over the process's signals.
#pragma once

#ifndef _WIN32
#include <array>
#include <csignal>
#include <string_view>

#include <dlfcn.h>
#endif

namespace longtail::gpu {

/// When it ends, gives back to the host the handlers that those two took meanwhile, and this thread's signal
/// stack.
class KeepSignals {
#ifndef _WIN32
public:
    KeepSignals() {
        sigaltstack(nullptr, &stack_);
        for (std::size_t number = 1; number < actions_.size(); ++number)
            sigaction(static_cast<int>(number), nullptr, &actions_[number]);
    }

    ~KeepSignals() {
        sigaltstack(&stack_, nullptr);
        for (std::size_t number = 1; number < actions_.size(); ++number)
            if (isTaken(static_cast<int>(number)))
                sigaction(static_cast<int>(number), &actions_[number], nullptr);
    }

private:
    static bool isTaken(int number) {
        struct sigaction action{};
        Dl_info owner{};
        if (sigaction(number, nullptr, &action) != 0 ||
            dladdr(reinterpret_cast<void*>(action.sa_handler), &owner) == 0)
            return false;
        const std::string_view file = owner.dli_fname;
        return file.find("libpocl") != std::string_view::npos ||
               file.find("libLLVM") != std::string_view::npos;
    }

    stack_t stack_{};
    std::array<struct sigaction, 32> actions_{};
#endif
};

} // namespace longtail::gpu
