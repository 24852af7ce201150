find_package(CLI11 CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
if(NOT TARGET juce::juce_core) # Its package file cannot be read twice.
    find_package(JUCE CONFIG REQUIRED)
endif()
find_library(LONGTAIL_ZITA zita-convolver REQUIRED)

# JUCE's convolution with its best settings. Only Scripts/bench waits for these modules to compile.
add_library(longtail_bench_juce STATIC EXCLUDE_FROM_ALL)
target_link_libraries(longtail_bench_juce PRIVATE juce::juce_dsp)
target_compile_options(longtail_bench_juce PRIVATE -w)
target_compile_definitions(longtail_bench_juce PRIVATE
    JUCE_DSP_USE_SHARED_FFTW=1 JUCE_USE_CURL=0 JUCE_USE_FLAC=0 JUCE_USE_OGGVORBIS=0)

longtail_library(longtail_bench
    FileJobs.cpp FlatOut.cpp JucePeer.cpp LongtailContender.cpp Main.cpp Offline.cpp Paced.cpp Phases.cpp
    Probe.cpp Programs.cpp Render.cpp Table.cpp Workload.cpp ZitaPeer.cpp)
target_link_libraries(longtail_bench PRIVATE
    longtail_reference longtail_engine longtail_files CLI11::CLI11 nlohmann_json::nlohmann_json ${LONGTAIL_ZITA})
set_source_files_properties(JucePeer.cpp PROPERTIES
    COMPILE_DEFINITIONS $<TARGET_PROPERTY:longtail_bench_juce,COMPILE_DEFINITIONS>)
target_include_directories(longtail_bench SYSTEM PRIVATE $<TARGET_PROPERTY:longtail_bench_juce,INCLUDE_DIRECTORIES>)
set_source_files_properties(FileJobs.cpp Main.cpp Render.cpp Table.cpp Workload.cpp PROPERTIES COMPILE_OPTIONS -O0)

configure_file(torch_peer.py ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/torch_peer.py COPYONLY)

file(CONFIGURE OUTPUT Empty.cpp CONTENT "")
add_executable(longtail-bench EXCLUDE_FROM_ALL ${CMAKE_CURRENT_BINARY_DIR}/Empty.cpp)
target_link_libraries(longtail-bench PRIVATE longtail_bench longtail_bench_juce)
# The peers keep the shared FFTW to themselves, or what they measure would speed up our plans too.
target_link_options(longtail-bench PRIVATE LINKER:--exclude-libs,ALL)
