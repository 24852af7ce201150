cmake_minimum_required(VERSION 3.22)
project(Longtail VERSION 0.1.0 DESCRIPTION "Audio convolution with no latency, for the CPU and the GPU" LANGUAGES C CXX)

option(LONGTAIL_GPU "Build the OpenCL module" ON)
option(LONGTAIL_CLI "Build the command line" ${PROJECT_IS_TOP_LEVEL})
option(LONGTAIL_TESTS "Build the tests, with the command line" OFF)
option(LONGTAIL_BENCHMARKS "Build the benchmarks, with the tests" OFF)
option(LONGTAIL_PLUGIN "Build the plugin and the app, which need JUCE" OFF)
option(LONGTAIL_WERROR "Treat warnings as errors" OFF)
set(LONGTAIL_SANITIZE "" CACHE STRING "Sanitizers to build with, as -fsanitize takes them")

if(LONGTAIL_TESTS)
    set(LONGTAIL_CLI ON)
endif()

include(cmake/Targets.cmake)

add_subdirectory(Source)
include(cmake/Library.cmake)

if(LONGTAIL_CLI)
    add_subdirectory(Cli)
endif()

if(LONGTAIL_PLUGIN)
    include(cmake/Juce.cmake)
    add_subdirectory(Plugin)
    add_subdirectory(Editor)
    add_subdirectory(Standalone)
endif()

include(cmake/Install.cmake)
if(PROJECT_IS_TOP_LEVEL AND LONGTAIL_CLI AND LONGTAIL_PLUGIN AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
    include(cmake/Package.cmake)
endif()

if(LONGTAIL_TESTS)
    enable_testing()
    add_subdirectory(Tests)
    if(LONGTAIL_BENCHMARKS)
        add_subdirectory(Benchmarks)
    endif()
endif()
