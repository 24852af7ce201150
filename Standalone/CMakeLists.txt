# The app's audio and files, without JUCE.
longtail_library(longtail_deck Arguments.cpp Deck.cpp Export.cpp Recording.cpp)
target_link_libraries(longtail_deck PUBLIC longtail_pictures longtail_render)

# A header, because a definition would not match JUCE's precompiled one.
file(CONFIGURE OUTPUT Version.h CONTENT "#pragma once\n#define LONGTAIL_VERSION \"@PROJECT_VERSION@\"\n")

add_executable(longtail-app WIN32 Exporter.cpp Main.cpp SourceBar.cpp Studio.cpp Timeline.cpp)
target_include_directories(longtail-app SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(longtail-app PRIVATE longtail_deck longtail_editor)
longtail_warnings(longtail-app)
longtail_uses_juce(longtail-app)
include(GNUInstallDirs)
install(TARGETS longtail-app)
if(TARGET longtail-gpu) # The engine looks for it beside the program.
    add_dependencies(longtail-app longtail-gpu)
    install(TARGETS longtail-gpu LIBRARY DESTINATION ${CMAKE_INSTALL_BINDIR})
endif()
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    install(FILES ${PROJECT_SOURCE_DIR}/Resources/longtail.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
    install(FILES ${PROJECT_SOURCE_DIR}/Resources/longtail.svg
        DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
endif()
