#!/usr/bin/env bash
# Builds the example in a project that fetches this repository's last commit, and that has neither JUCE nor the command
# line's libraries. It compares with the given build folder's command line.
# shellcheck source=Tests/Install/checks.sh
source "$(dirname "${BASH_SOURCE[0]}")/checks.sh"
make_audio

# Its own headers have the names of ours.
mkdir -p own/Core own/Engine
echo 'int ownError();' >own/Core/Error.h
echo '#error The library included a header that is not its own' | tee own/Core/Channels.h >own/Engine/Devices.h
echo '#include "Core/Error.h"
int ownError() { return 0; }' >Own.cpp
cat >CMakeLists.txt <<CMAKE
cmake_minimum_required(VERSION 3.22)
project(Embedder LANGUAGES CXX)
include_directories(own)
include(FetchContent)
FetchContent_Declare(Longtail GIT_REPOSITORY "file://$root" GIT_TAG $(git -C "$root" rev-parse HEAD))
FetchContent_MakeAvailable(Longtail)
add_executable(convolve "$root/Examples/Convolve/Main.cpp" Own.cpp)
target_link_libraries(convolve PRIVATE Longtail::Longtail)
CMAKE

cmake -B embedder -G Ninja -DCMAKE_DISABLE_FIND_PACKAGE_{JUCE,CLI11}=ON --no-warn-unused-cli
grep -q 'FLAGS = .*-O3' embedder/build.ninja || fail "the library is not optimised"
cmake --build embedder
check_example embedder/convolve
