longtail_test(dsp SOURCES SimdTest.cpp LIBRARIES longtail_rig PkgConfig::Highway)
