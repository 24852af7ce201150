cmake_minimum_required(VERSION 3.22)
project(Convolve LANGUAGES CXX)

find_package(Longtail 0.1 REQUIRED)

add_executable(convolve Main.cpp)
target_link_libraries(convolve PRIVATE Longtail::Longtail)
