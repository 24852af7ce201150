find_package(CLI11 CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_path(LONGTAIL_JACK_INCLUDE jack/jack.h REQUIRED) # Only the headers: the library is loaded on first use.

function(longtail_cli_options target)
    longtail_warnings(${target})
    target_compile_definitions(${target} PRIVATE LONGTAIL_VERSION="${PROJECT_VERSION}")
    if(NOT MSVC)
        target_compile_options(${target} PRIVATE -O1) # No audio passes through this code, and it compiles sooner.
    endif()
endfunction()

add_library(longtail_commands STATIC
    Command.cpp Console.cpp DevicesCommand.cpp InfoCommand.cpp JackClient.cpp Json.cpp LiveCommand.cpp Plot.cpp
    RenderCommand.cpp Signals.cpp Sound.cpp Summary.cpp)
target_link_libraries(longtail_commands PUBLIC longtail_render PRIVATE nlohmann_json::nlohmann_json)
target_include_directories(longtail_commands SYSTEM PRIVATE ${LONGTAIL_JACK_INCLUDE})
longtail_cli_options(longtail_commands)

add_executable(longtail-cli Main.cpp Parser.cpp)
set_target_properties(longtail-cli PROPERTIES OUTPUT_NAME longtail)
target_link_libraries(longtail-cli PRIVATE longtail_commands CLI11::CLI11)
longtail_cli_options(longtail-cli)

# The man page and the completions are written by a program, which the build must be able to run.
if(NOT LONGTAIL_SANITIZE AND (NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR))
    add_subdirectory(Manual)
endif()
