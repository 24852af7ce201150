longtail_library(longtail_core BackgroundThread.cpp Buffer.cpp Machine.cpp Memory.cpp Parallel.cpp RealTime.cpp SharedLibrary.cpp)
target_link_libraries(longtail_core PUBLIC fmt::fmt Threads::Threads PRIVATE ${CMAKE_DL_LIBS})
