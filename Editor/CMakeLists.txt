# What the window shows, worked out without JUCE.
longtail_library(longtail_pictures Folder.cpp Pictures.cpp Wording.cpp)
target_include_directories(longtail_pictures PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(longtail_pictures PUBLIC longtail_instance)

longtail_library(longtail_editor
    Background.cpp Banner.cpp Browser.cpp Chip.cpp Controls.cpp Display.cpp Editor.cpp Header.cpp JucePaths.cpp Knob.cpp Look.cpp
    Meters.cpp Model.cpp PathsView.cpp SpectrumView.cpp StatusStrip.cpp Typeface.cpp View.cpp WaveformView.cpp)
target_link_libraries(longtail_editor PUBLIC longtail_pictures)
longtail_uses_juce(longtail_editor)

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    find_package(Fontconfig REQUIRED)
    target_link_libraries(longtail_editor PRIVATE Fontconfig::Fontconfig)
endif()
