pkg_check_modules(soxr REQUIRED IMPORTED_TARGET soxr)

longtail_library(longtail_response
    Analysis.cpp Builtins.cpp Decay.cpp Fit.cpp Gain.cpp Layout.cpp Resample.cpp Response.cpp
    Spectrum.cpp StoredResponse.cpp Transform.cpp)
target_link_libraries(longtail_response PUBLIC longtail_dsp PRIVATE PkgConfig::soxr)
