# The example, linked as it would be under FetchContent. InstalledTest.sh builds it again, through find_package.
add_executable(example-convolve ${PROJECT_SOURCE_DIR}/Examples/Convolve/Main.cpp)
target_link_libraries(example-convolve PRIVATE Longtail::Longtail)
longtail_warnings(example-convolve)

if(NOT LONGTAIL_GPU)
    return()
endif()

longtail_test(plugin-devices SOURCES PluginDevicesTest.cpp LIBRARIES longtail_host longtail_test_files)

add_test(NAME installed COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/InstalledTest.sh ${PROJECT_BINARY_DIR})
add_test(NAME completions COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/CompletionsTest.sh ${PROJECT_BINARY_DIR})
add_test(NAME package COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/PackageTest.sh ${PROJECT_BINARY_DIR})
set_tests_properties(installed completions package PROPERTIES TIMEOUT 600
    ENVIRONMENT "POCL_CACHE_DIR=${PROJECT_SOURCE_DIR}/build/pocl-cache")
