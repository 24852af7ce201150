include_directories(BEFORE ${CMAKE_CURRENT_SOURCE_DIR}) # Ahead of any that an enclosing project hands down.

# Each folder depends only on those above it.
add_subdirectory(Core)
add_subdirectory(Dsp)
add_subdirectory(Response)
add_subdirectory(Plan)
add_subdirectory(Cpu)
if(LONGTAIL_GPU)
    add_subdirectory(Gpu)
endif()
add_subdirectory(Engine)
add_subdirectory(Files)

# The rest serves the front ends, and is no part of the installed library.
if(LONGTAIL_CLI OR LONGTAIL_PLUGIN)
    add_subdirectory(Effect)
    add_subdirectory(Render)
endif()
if(LONGTAIL_PLUGIN OR LONGTAIL_TESTS)
    add_subdirectory(Instance)
endif()
