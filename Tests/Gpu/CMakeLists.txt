longtail_test(opencl SOURCES OpenClTest.cpp LIBRARIES longtail_rig)

if(LONGTAIL_SANITIZE)
    # POCL's compiler keeps memory for good; leaks of ours are still reported.
    set_property(TEST opencl APPEND PROPERTY ENVIRONMENT "LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/leaks.txt")
else()
    add_test(NAME opencl-limits COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/limits $<TARGET_FILE:test-opencl>)
    add_test(NAME oclgrind COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/oclgrind $<TARGET_FILE:test-opencl>)
    set_tests_properties(opencl-limits oclgrind PROPERTIES TIMEOUT 600)
endif()
