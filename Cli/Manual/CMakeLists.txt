add_executable(longtail-write-manual Completions.cpp Main.cpp ManPage.cpp)
set_target_properties(longtail-write-manual PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(longtail-write-manual PRIVATE longtail_commands)
longtail_cli_options(longtail-write-manual)

set(pages longtail.1 longtail.bash longtail.fish longtail.zsh)
add_custom_command(OUTPUT ${pages} COMMAND longtail-write-manual DEPENDS longtail-write-manual)
add_custom_target(longtail-manual ALL DEPENDS ${pages})
