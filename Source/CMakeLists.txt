# Each folder depends only on those above it.
add_subdirectory(Core)
add_subdirectory(Dsp)
add_subdirectory(Response)
add_subdirectory(Files)
