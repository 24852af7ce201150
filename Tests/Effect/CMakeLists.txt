longtail_test(effect SOURCES EffectTest.cpp PresetTest.cpp ShaperTest.cpp LIBRARIES longtail_effect longtail_test_files)
