# Every build of the tests compiles the target, so that it keeps up with the parsers. The fuzz preset links it.
add_library(longtail_fuzz_parsers OBJECT Parsers.cpp)
target_link_libraries(longtail_fuzz_parsers PUBLIC longtail_effect longtail_files)
longtail_test_options(longtail_fuzz_parsers)

if(LONGTAIL_SANITIZE MATCHES fuzzer)
    add_executable(fuzz-parsers)
    target_link_libraries(fuzz-parsers PRIVATE longtail_fuzz_parsers)
    target_link_options(fuzz-parsers PRIVATE -fsanitize=fuzzer)
endif()
