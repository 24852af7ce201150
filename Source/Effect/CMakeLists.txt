find_package(nlohmann_json CONFIG REQUIRED)

longtail_library(longtail_effect Chain.cpp Contour.cpp Cut.cpp DelayLine.cpp Effect.cpp FactoryPresets.cpp Preset.cpp
    Relay.cpp SettingText.cpp Settings.cpp Shaper.cpp)
target_link_libraries(longtail_effect PUBLIC longtail_engine longtail_files PRIVATE longtail_dsp nlohmann_json::nlohmann_json)
