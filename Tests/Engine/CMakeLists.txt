longtail_test(engine THREADED LIBRARIES longtail_rig
    SOURCES AccuracyTest.cpp ChangeTest.cpp CrewTest.cpp DeviceFaultTest.cpp RealTimeTest.cpp)
