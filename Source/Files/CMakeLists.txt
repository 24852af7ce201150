find_package(nlohmann_json CONFIG REQUIRED)
pkg_check_modules(sndfile REQUIRED IMPORTED_TARGET sndfile)

longtail_library(longtail_files
    AudioReader.cpp AudioWriter.cpp Coefficients.cpp File.cpp Jobs.cpp OutputFile.cpp Partners.cpp Paths.cpp
    ResponseLoader.cpp RoutingFile.cpp RoutingScript.cpp SndfileHandle.cpp SndfileReader.cpp
    SndfileWriter.cpp Stripes.cpp TextLines.cpp Utf8.cpp WaveHeader.cpp WaveReader.cpp WaveWriter.cpp)
target_link_libraries(longtail_files PUBLIC longtail_response PRIVATE PkgConfig::sndfile nlohmann_json::nlohmann_json)
