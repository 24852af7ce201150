# The processor, which the plugin, the app and the tests share.
longtail_library(longtail_processor Parameter.cpp Processor.cpp)
target_link_libraries(longtail_processor PUBLIC longtail_editor)
longtail_uses_juce(longtail_processor)

if(LONGTAIL_SANITIZE)
    return() # No host could load a plugin that needs a sanitizer.
endif()

# Hosts know the plugin by these codes and this URI, so they may never change. AU is built on macOS alone.
set(lv2_uri https://longtail.invalid/plugin)
juce_add_plugin(longtail-plugin
    PRODUCT_NAME Longtail
    PLUGIN_NAME Longtail
    DESCRIPTION "A convolution reverb with no latency"
    COMPANY_NAME Longtail
    BUNDLE_ID org.longtail.plugin
    PLUGIN_MANUFACTURER_CODE Lgtl
    PLUGIN_CODE Conv
    LV2URI ${lv2_uri}
    VST3_CATEGORIES Fx Reverb
    EDITOR_WANTS_KEYBOARD_FOCUS TRUE
    FORMATS VST3 AU LV2)
target_sources(longtail-plugin PRIVATE Entry.cpp)
target_link_libraries(longtail-plugin PRIVATE longtail_processor PUBLIC longtail_juce)
target_compile_definitions(longtail-plugin PUBLIC JucePlugin_LV2URI="${lv2_uri}") # Debian's JUCE needs it again.

# Each bundle is copied to bin/, with the GPU module beside its binary, where the engine looks for it.
add_custom_target(longtail-bundles ALL)
get_target_property(formats longtail-plugin JUCE_ACTIVE_PLUGIN_TARGETS)
foreach(format IN LISTS formats)
    if(NOT MSVC)
        target_compile_options(${format} PRIVATE -w -O2)
    endif()
    longtail_loadable(${format} ${CMAKE_CURRENT_SOURCE_DIR}/Exports.map)

    set(bundle $<GENEX_EVAL:$<TARGET_PROPERTY:${format},JUCE_PLUGIN_ARTEFACT_FILE>>)
    string(REGEX REPLACE ".*_" "" extension ${format})
    string(REPLACE AU component extension ${extension})
    string(TOLOWER ${extension} extension)
    set(gpu)
    set(copy_gpu)
    if(TARGET longtail-gpu)
        set(gpu longtail-gpu)
        set(copy_gpu COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:longtail-gpu> $<TARGET_FILE_DIR:${format}>)
    endif()
    add_custom_command(OUTPUT ${format}.copied
        ${copy_gpu}
        COMMAND ${CMAKE_COMMAND} -E rm -rf ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/Longtail.${extension}
        COMMAND ${CMAKE_COMMAND} -E copy_directory ${bundle} ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/Longtail.${extension}
        COMMAND ${CMAKE_COMMAND} -E touch ${format}.copied
        DEPENDS ${format} ${gpu}
        VERBATIM)
    target_sources(longtail-bundles PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${format}.copied)
endforeach()
