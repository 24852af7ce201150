# A module, because a program that links OpenCL cannot start where there is none.
find_package(OpenCL REQUIRED)
pkg_check_modules(ClFft REQUIRED IMPORTED_TARGET clFFT)

foreach(kernels Multiply.cl Transform.cl)
    set(kernel_file ${PROJECT_SOURCE_DIR}/Kernels/${kernels})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${kernel_file})
    file(READ ${kernel_file} kernel_source)
    file(CONFIGURE OUTPUT ${kernels}.inc CONTENT "R\"kernels(@kernel_source@)kernels\"\n" @ONLY)
endforeach()

add_library(longtail-gpu MODULE
    Context.cpp Conveyor.cpp Driver.cpp FftPlan.cpp GpuStage.cpp InputRing.cpp LiveStage.cpp OfflineStage.cpp
    PinnedMemory.cpp Queue.cpp TermTable.cpp Transform.cpp)
set_target_properties(longtail-gpu PROPERTIES PREFIX "")
target_include_directories(longtail-gpu SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(longtail-gpu PRIVATE longtail_plan longtail_dsp OpenCL::OpenCL PkgConfig::ClFft)
target_link_options(longtail-gpu PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs,ALL>)
longtail_warnings(longtail-gpu)
