find_package(CLI11 CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)

add_executable(longtail-cli
    Console.cpp DevicesCommand.cpp InfoCommand.cpp Json.cpp Main.cpp Parser.cpp Plot.cpp RenderCommand.cpp Sound.cpp)
set_target_properties(longtail-cli PROPERTIES OUTPUT_NAME longtail)
target_link_libraries(longtail-cli PRIVATE longtail_render CLI11::CLI11 nlohmann_json::nlohmann_json)
target_compile_definitions(longtail-cli PRIVATE LONGTAIL_VERSION="${PROJECT_VERSION}")
longtail_warnings(longtail-cli)
if(NOT MSVC)
    target_compile_options(longtail-cli PRIVATE -O1) # No audio passes through this code, and it compiles sooner.
endif()
