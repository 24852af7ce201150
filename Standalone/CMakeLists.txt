# The app's audio and files, without JUCE.
longtail_library(longtail_deck Arguments.cpp Deck.cpp Export.cpp Recording.cpp)
target_link_libraries(longtail_deck PUBLIC longtail_pictures longtail_render)

# A header, because a definition would not match JUCE's precompiled one.
file(CONFIGURE OUTPUT Version.h CONTENT "#pragma once\n#define LONGTAIL_VERSION \"@PROJECT_VERSION@\"\n")

add_executable(longtail-app WIN32 Exporter.cpp Main.cpp SourceBar.cpp Studio.cpp Timeline.cpp)
target_include_directories(longtail-app SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(longtail-app PRIVATE longtail_deck longtail_processor)
longtail_warnings(longtail-app)
longtail_uses_juce(longtail-app)
