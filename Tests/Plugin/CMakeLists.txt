longtail_test(processor SOURCES ProcessorTest.cpp LIBRARIES longtail_processor longtail_test_files longtail_trap)

if(NOT TARGET longtail-bundles)
    return()
endif()

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    add_test(NAME bundles COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/BundlesTest.sh ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
endif()
