longtail_test(engine THREADED LIBRARIES longtail_rig
    SOURCES AccuracyTest.cpp ChangeTest.cpp DeviceFaultTest.cpp RealTimeTest.cpp)
