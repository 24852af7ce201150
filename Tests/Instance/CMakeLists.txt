longtail_test(instance THREADED SOURCES InstanceTest.cpp LIBRARIES longtail_instance longtail_test_files)
longtail_test(project SOURCES ReportsTest.cpp StateTest.cpp LIBRARIES longtail_instance longtail_rig longtail_test_files)
set_source_files_properties(StateTest.cpp PROPERTIES COMPILE_DEFINITIONS STATES="${CMAKE_CURRENT_SOURCE_DIR}")
