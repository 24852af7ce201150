longtail_test(opencl SOURCES OpenClTest.cpp LIBRARIES longtail_rig)

if(LONGTAIL_SANITIZE)
    # POCL's compiler keeps memory for good, and clFFT deletes its plans through a base without a virtual destructor.
    set_property(TEST opencl APPEND PROPERTY ENVIRONMENT
        "LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/leaks.txt" "ASAN_OPTIONS=new_delete_type_mismatch=0")
else()
    add_test(NAME opencl-limits COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/limits $<TARGET_FILE:test-opencl>)
    add_test(NAME oclgrind COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/oclgrind $<TARGET_FILE:test-opencl>)
    set_tests_properties(opencl-limits oclgrind PROPERTIES TIMEOUT 600 SKIP_RETURN_CODE 77)
endif()
