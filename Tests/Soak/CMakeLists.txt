longtail_test(soak THREADED LIBRARIES longtail_instance longtail_rig longtail_test_files
    SOURCES ConvolverSubject.cpp Footprint.cpp InstanceSubject.cpp OfflineJob.cpp SoakTest.cpp Subject.cpp Weather.cpp)
set_property(TEST soak APPEND PROPERTY ENVIRONMENT GLIBC_TUNABLES=glibc.malloc.tcache_count=0)
if(LONGTAIL_SANITIZE)
    target_compile_definitions(test-soak PRIVATE LONGTAIL_SANITIZED)
endif()
