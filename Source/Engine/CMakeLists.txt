longtail_library(longtail_engine
    Convolver.cpp DeviceHub.cpp Devices.cpp Environment.cpp Errands.cpp History.cpp Lane.cpp PinnedBuffer.cpp
    Player.cpp Preparer.cpp SelfCheck.cpp Voice.cpp VoiceFactory.cpp WorkerPool.cpp)
target_link_libraries(longtail_engine PUBLIC longtail_cpu)
target_compile_definitions(longtail_engine PRIVATE LONGTAIL_GPU_MODULE="longtail-gpu${CMAKE_SHARED_MODULE_SUFFIX}")
if(TARGET longtail-gpu)
    add_dependencies(longtail_engine longtail-gpu)
endif()
