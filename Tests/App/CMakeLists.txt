longtail_test(deck SOURCES DeckTest.cpp LIBRARIES longtail_deck longtail_test_files longtail_trap)

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    set(CMAKE_CROSSCOMPILING_EMULATOR ${PROJECT_SOURCE_DIR}/Scripts/desktop) # CTest starts the program through it.
    longtail_test(app SOURCES AppTest.cpp LIBRARIES longtail_test_shell)
    add_dependencies(test-app longtail-app)
endif()
