find_package(CLI11 CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_path(LONGTAIL_JACK_INCLUDE jack/jack.h REQUIRED) # Only the headers: the library is loaded on first use.

add_executable(longtail-cli
    Console.cpp DevicesCommand.cpp InfoCommand.cpp JackClient.cpp Json.cpp LiveCommand.cpp Main.cpp
    Parser.cpp Plot.cpp RenderCommand.cpp Sound.cpp)
set_target_properties(longtail-cli PROPERTIES OUTPUT_NAME longtail)
target_link_libraries(longtail-cli PRIVATE longtail_render CLI11::CLI11 nlohmann_json::nlohmann_json)
target_compile_definitions(longtail-cli PRIVATE LONGTAIL_VERSION="${PROJECT_VERSION}")
target_include_directories(longtail-cli SYSTEM PRIVATE ${LONGTAIL_JACK_INCLUDE})
longtail_warnings(longtail-cli)
if(NOT MSVC)
    target_compile_options(longtail-cli PRIVATE -O1) # No audio passes through this code, and it compiles sooner.
endif()
