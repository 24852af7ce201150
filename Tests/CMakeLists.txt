find_package(Catch2 CONFIG REQUIRED)

add_subdirectory(Support)

# One program of tests: longtail_test(NAME SOURCES… LIBRARIES… [THREADED])
# THREADED programs also run under ThreadSanitizer.
add_custom_target(threaded-tests)
function(longtail_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "THREADED" "" "SOURCES;LIBRARIES")
    add_executable(test-${name} ${arg_SOURCES})
    target_link_libraries(test-${name} PRIVATE longtail_test_main ${arg_LIBRARIES})
    target_precompile_headers(test-${name} REUSE_FROM longtail_test_main)
    longtail_test_options(test-${name})
    add_test(NAME ${name} COMMAND test-${name})
    set_tests_properties(${name} PROPERTIES TIMEOUT 600 SKIP_RETURN_CODE 77
        ENVIRONMENT "POCL_CACHE_DIR=${PROJECT_SOURCE_DIR}/build/pocl-cache")
    if(arg_THREADED)
        add_dependencies(threaded-tests test-${name})
        set_tests_properties(${name} PROPERTIES LABELS threaded)
    endif()
endfunction()

add_subdirectory(Response)
add_subdirectory(Files)
