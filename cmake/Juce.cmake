# JUCE's modules, compiled once into `longtail_juce` for the plugin, the editor, the app and their tests.

find_package(JUCE CONFIG REQUIRED)

add_library(longtail_juce STATIC)
target_link_libraries(longtail_juce PRIVATE juce::juce_audio_utils) # It brings every module that we use.
target_compile_definitions(longtail_juce PRIVATE
    JUCE_DISPLAY_SPLASH_SCREEN=0 # Allowed under the GPL.
    JUCE_JACK=1
    JUCE_JACK_CLIENT_NAME="Longtail"
    JUCE_PLUGINHOST_LV2=1 # Hosting is for the tests; the linker drops it from what we ship.
    JUCE_PLUGINHOST_VST3=1
    JUCE_USE_CURL=0
    JUCE_USE_FLAC=0 # Source/Files reads and writes all audio.
    JUCE_USE_OGGVORBIS=0
    JUCE_VST3_CAN_REPLACE_VST2=0
    JUCE_WEB_BROWSER=0)

# Users get the modules' settings and headers, but not their sources.
target_compile_definitions(longtail_juce INTERFACE $<TARGET_PROPERTY:longtail_juce,COMPILE_DEFINITIONS>)
target_include_directories(longtail_juce SYSTEM INTERFACE $<TARGET_PROPERTY:longtail_juce,INCLUDE_DIRECTORIES>)

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    find_package(PNG REQUIRED) # Debian's JUCE uses the system's copies.
    find_package(JPEG REQUIRED)
    target_link_libraries(longtail_juce PRIVATE PNG::PNG JPEG::JPEG)
    target_link_options(longtail_juce INTERFACE LINKER:--gc-sections LINKER:--as-needed)
endif()

if(MSVC)
elseif(LONGTAIL_SANITIZE)
    # A third of the time to compile. UBSan objects to JUCE's own idioms.
    target_compile_options(longtail_juce PRIVATE -w -O0 -g0 -fno-sanitize=undefined)
else()
    target_compile_options(longtail_juce PRIVATE -w -O2 -ffunction-sections -fdata-sections)
endif()

# Gives a target of ours JUCE, and its headers precompiled: longtail_uses_juce(TARGET)
# GCC takes a precompiled header only under the options that made it, so every such target gets the same ones:
# longtail_warnings, and no further option or definition. A test program keeps its own header and just links the library.
function(longtail_uses_juce target)
    target_link_libraries(${target} PUBLIC longtail_juce)
    target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR})
    if(LONGTAIL_SANITIZE)
        target_compile_options(${target} PRIVATE -fPIC -O0)
    elseif(NOT MSVC)
        target_compile_options(${target} PRIVATE -fPIC -O2)
    endif()
    if(JUCE_VERSION VERSION_GREATER_EQUAL 8 AND NOT MSVC) # It deprecates font calls that JUCE 7 has no others for.
        target_compile_options(${target} PRIVATE -Wno-deprecated-declarations)
    endif()
    if(target STREQUAL "longtail_juce_header")
        target_precompile_headers(${target} PRIVATE ${PROJECT_SOURCE_DIR}/Editor/Juce.h)
    else()
        target_precompile_headers(${target} REUSE_FROM longtail_juce_header)
    endif()
    get_target_property(type ${target} TYPE)
    if(type STREQUAL "EXECUTABLE")
        set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE OFF) # It would add -fPIE.
    endif()
endfunction()

file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/JuceHeader.cpp CONTENT "")
add_library(longtail_juce_header OBJECT ${PROJECT_BINARY_DIR}/JuceHeader.cpp)
target_link_libraries(longtail_juce_header PRIVATE longtail_core)
longtail_warnings(longtail_juce_header)
longtail_uses_juce(longtail_juce_header)
