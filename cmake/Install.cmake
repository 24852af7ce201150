# Where everything goes under `cmake --install`. The target `longtail-product` builds just that.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
add_custom_target(longtail-product)

# The library, and what find_package reads.
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Longtail)
add_dependencies(longtail-product longtail-library)
install(TARGETS longtail-library EXPORT Longtail
    PUBLIC_HEADER DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/longtail
    INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT Longtail NAMESPACE Longtail:: FILE LongtailConfig.cmake DESTINATION ${package_folder})
write_basic_package_version_file(LongtailConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/LongtailConfigVersion.cmake DESTINATION ${package_folder})
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/longtail)

# The engine finds the GPU module by a relative path, so an installed tree may be moved.
if(LONGTAIL_GPU)
    install(TARGETS longtail-gpu LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR}/longtail)
endif()
file(RELATIVE_PATH programs_to_libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
set_source_files_properties(Source/Engine/DeviceHub.cpp TARGET_DIRECTORY longtail_engine
    PROPERTIES COMPILE_DEFINITIONS LONGTAIL_PROGRAMS_TO_LIBRARIES="${programs_to_libraries}")

if(LONGTAIL_CLI)
    add_dependencies(longtail-product longtail-cli)
    install(TARGETS longtail-cli)
    install(FILES README.md CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/longtail)
    install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/longtail)
endif()

if(TARGET longtail-manual)
    add_dependencies(longtail-product longtail-manual)
    set(manual ${PROJECT_BINARY_DIR}/Cli/Manual)
    install(FILES ${manual}/longtail.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
    install(FILES ${manual}/longtail.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME longtail)
    install(FILES ${manual}/longtail.fish DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
    install(FILES ${manual}/longtail.zsh DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/site-functions RENAME _longtail)
endif()

if(TARGET longtail-app)
    add_dependencies(longtail-product longtail-app)
    install(TARGETS longtail-app)
    install(FILES Resources/longtail.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
    install(FILES Resources/longtail.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
endif()

# Hosts look in fixed folders, whatever the system's library folder is. The component `user-plugins` is for a prefix
# that is the user's home.
function(longtail_install_bundle extension system_folder user_folder)
    set(bundle DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/Longtail.${extension})
    install(${bundle} DESTINATION ${system_folder})
    install(${bundle} DESTINATION ${user_folder} COMPONENT user-plugins EXCLUDE_FROM_ALL)
endfunction()

if(TARGET longtail-bundles)
    add_dependencies(longtail-product longtail-bundles)
    if(APPLE)
        set(plugins Library/Audio/Plug-Ins)
        longtail_install_bundle(vst3 /${plugins}/VST3 ${plugins}/VST3)
        longtail_install_bundle(lv2 /${plugins}/LV2 ${plugins}/LV2)
        longtail_install_bundle(component /${plugins}/Components ${plugins}/Components)
    else()
        longtail_install_bundle(vst3 lib/vst3 .vst3)
        longtail_install_bundle(lv2 lib/lv2 .lv2)
    endif()
endif()
