# Linked statically where possible, FFTW's planner is ours alone rather than shared with a host and its plugins.
find_library(LONGTAIL_FFTW NAMES libfftw3f.a fftw3f REQUIRED)
find_path(LONGTAIL_FFTW_INCLUDE fftw3.h REQUIRED)
pkg_check_modules(Highway REQUIRED IMPORTED_TARGET GLOBAL libhwy)

longtail_library(longtail_dsp BlockTransform.cpp Fft.cpp Levels.cpp MultiplyAccumulate.cpp Pcm.cpp Samples.cpp)
target_include_directories(longtail_dsp SYSTEM PRIVATE ${LONGTAIL_FFTW_INCLUDE})
target_link_libraries(longtail_dsp PUBLIC longtail_core PRIVATE ${LONGTAIL_FFTW} PkgConfig::Highway)

# The kernels keep vectors in structs, which the sizeless vectors of SVE do not allow; Arm runs them on NEON.
target_compile_definitions(longtail_dsp PRIVATE "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128)")
