# What every target of ours has in common.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(fmt CONFIG REQUIRED)

if(LONGTAIL_SANITIZE)
    add_compile_options(-fsanitize=${LONGTAIL_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${LONGTAIL_SANITIZE})
elseif(NOT MSVC)
    add_compile_options($<$<CONFIG:>:-O3>) # A build that names no type must still keep up with real time.
endif()

function(longtail_warnings target)
    if(MSVC)
        target_compile_options(${target} PRIVATE /W4 $<$<BOOL:${LONGTAIL_WERROR}>:/WX>)
    else()
        target_compile_options(${target} PRIVATE
            -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wsign-conversion -Wold-style-cast -Wnon-virtual-dtor
            -Woverloaded-virtual -Wimplicit-fallthrough
            -Wno-missing-field-initializers # options are structs, filled by name
            $<$<BOOL:${LONGTAIL_WERROR}>:-Werror>)
    endif()
    if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 19)
        # It blames us for Catch2's __COUNTER__, and for what libstdc++ 12's stable_sort calls.
        target_compile_options(${target} PRIVATE -Wno-c2y-extensions -Wno-deprecated-declarations)
    endif()
endfunction()

# One folder of the library: longtail_library(longtail_NAME SOURCES…)
function(longtail_library target)
    add_library(${target} STATIC ${ARGN})
    target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR}/Source)
    target_compile_features(${target} PUBLIC cxx_std_20)
    longtail_warnings(${target})
endfunction()

# A binary that holds the engine and that others load: longtail_loadable(TARGET MAP_OF_EXPORTS)
# The engine may leave a thread behind in a driver that hangs, so its code must never be unloaded.
function(longtail_loadable target exports)
    if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
        target_link_options(${target} PRIVATE LINKER:-z,nodelete LINKER:--version-script=${exports})
    endif()
endfunction()
