// OpenCL 1.2, which is as far as macOS goes, through its C++ bindings.
#pragma once

#define CL_TARGET_OPENCL_VERSION 120
#define CL_HPP_TARGET_OPENCL_VERSION 120
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_ENABLE_EXCEPTIONS
#include <CL/opencl.hpp>

#include "Core/Error.h"

#include <string>

namespace longtail::gpu {

/// Runs `call`, and turns the bindings' exceptions, which name only a function, into an Error with the cause.
template <typename Call>
auto explained(Call call) {
    try {
        return call();
    } catch (const cl::Error& error) {
        const cl_int code = error.err();
        const bool memory = code == CL_MEM_OBJECT_ALLOCATION_FAILURE || code == CL_OUT_OF_HOST_MEMORY ||
                            code == CL_INVALID_BUFFER_SIZE;
        throw Error(std::string(memory ? "it has too little memory" : "the driver reported an error") + " (" +
                    error.what() + ": " + std::to_string(code) + ")");
    }
}

} // namespace longtail::gpu
