add_library(longtail_test_shell STATIC Shell.cpp)
target_link_libraries(longtail_test_shell PUBLIC longtail_test_files longtail_test_main)
target_compile_definitions(longtail_test_shell PRIVATE LONGTAIL_BIN="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
longtail_test_options(longtail_test_shell)
add_dependencies(longtail_test_shell longtail-cli)

longtail_test(cli SOURCES CommandTest.cpp MishapTest.cpp LIBRARIES longtail_test_shell)
set_source_files_properties(CommandTest.cpp PROPERTIES
    COMPILE_DEFINITIONS LONGTAIL_DEMO="${PROJECT_SOURCE_DIR}/Resources/demo.flac")
longtail_test(cli-peers SOURCES PeersTest.cpp LIBRARIES longtail_test_shell)
longtail_test(cli-corpus SOURCES CorpusTest.cpp LIBRARIES longtail_test_shell)
