cmake_minimum_required(VERSION 3.22)
project(Longtail VERSION 0.1.0 DESCRIPTION "A GPU audio convolution engine" LANGUAGES C CXX)

option(LONGTAIL_GPU "Build the OpenCL module" ON)
option(LONGTAIL_TESTS "Build the tests" OFF)
option(LONGTAIL_BENCHMARKS "Build the benchmarks, with the tests" OFF)
option(LONGTAIL_PLUGIN "Build the plugin and the app, which need JUCE" OFF)
option(LONGTAIL_WERROR "Treat warnings as errors" OFF)
set(LONGTAIL_SANITIZE "" CACHE STRING "Sanitizers to build with, as -fsanitize takes them")

include(cmake/Targets.cmake)

add_subdirectory(Source)
add_subdirectory(Cli)

if(LONGTAIL_PLUGIN)
    include(cmake/Juce.cmake)
    add_subdirectory(Plugin)
    add_subdirectory(Editor)
    add_subdirectory(Standalone)
endif()

if(LONGTAIL_TESTS)
    enable_testing()
    add_subdirectory(Tests)
    if(LONGTAIL_BENCHMARKS)
        add_subdirectory(Benchmarks)
    endif()
endif()
