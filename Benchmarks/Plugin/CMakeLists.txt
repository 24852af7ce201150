add_executable(longtail-bench-plugin BareLv2.cpp Main.cpp)
target_link_libraries(longtail-bench-plugin PRIVATE longtail_host)
longtail_warnings(longtail-bench-plugin)
longtail_uses_juce(longtail-bench-plugin)
