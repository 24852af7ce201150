longtail_library(longtail_plan Costs.cpp Partitions.cpp Plan.cpp Planner.cpp Shape.cpp)
target_link_libraries(longtail_plan PUBLIC longtail_response)
