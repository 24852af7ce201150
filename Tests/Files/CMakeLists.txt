add_library(longtail_test_files STATIC Scratch.cpp)
target_link_libraries(longtail_test_files PUBLIC longtail_files longtail_reference)
longtail_test_options(longtail_test_files)

longtail_test(files SOURCES AudioTest.cpp LoaderTest.cpp LIBRARIES longtail_test_files PkgConfig::Highway)
