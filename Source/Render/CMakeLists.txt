longtail_library(longtail_render Batch.cpp Pump.cpp Render.cpp Renderer.cpp Strand.cpp)
target_link_libraries(longtail_render PUBLIC longtail_effect longtail_files)
