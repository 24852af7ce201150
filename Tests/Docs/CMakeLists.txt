if(LONGTAIL_GPU)
    add_test(NAME docs
        COMMAND ${PROJECT_SOURCE_DIR}/Scripts/desktop ${CMAKE_CURRENT_SOURCE_DIR}/DocsTest.sh ${PROJECT_BINARY_DIR})
    set_tests_properties(docs PROPERTIES TIMEOUT 600 ENVIRONMENT "POCL_CACHE_DIR=${PROJECT_SOURCE_DIR}/build/pocl-cache")
endif()
