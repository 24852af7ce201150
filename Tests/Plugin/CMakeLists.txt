longtail_test(processor SOURCES ProcessorTest.cpp LIBRARIES longtail_processor longtail_test_files longtail_trap)
set_target_properties(test-processor PROPERTIES DISABLE_PRECOMPILE_HEADERS ON) # JUCE defines NDEBUG in any build.

if(NOT TARGET longtail-bundles)
    return()
endif()

longtail_library(longtail_host PluginHost.cpp)
target_link_libraries(longtail_host PUBLIC longtail_processor longtail_reference)
longtail_uses_juce(longtail_host)
add_dependencies(longtail_host longtail-bundles)

longtail_test(hosted SOURCES HostedTest.cpp LIBRARIES longtail_host longtail_test_shell)

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    add_test(NAME bundles COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/BundlesTest.sh ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
endif()

if(LONGTAIL_BENCHMARKS)
    add_subdirectory(${PROJECT_SOURCE_DIR}/Benchmarks/Plugin bench)
endif()
