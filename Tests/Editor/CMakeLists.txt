longtail_test(pictures SOURCES PicturesTest.cpp LIBRARIES longtail_pictures longtail_test_files)

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    set(CMAKE_CROSSCOMPILING_EMULATOR ${PROJECT_SOURCE_DIR}/Scripts/desktop) # CTest starts the program through it.
    longtail_test(editor SOURCES EditorTest.cpp LIBRARIES longtail_processor longtail_test_files)
endif()
