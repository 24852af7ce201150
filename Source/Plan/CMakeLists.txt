longtail_library(longtail_plan Costs.cpp LivePlanner.cpp OfflinePlanner.cpp Partitions.cpp Plan.cpp Shape.cpp)
target_link_libraries(longtail_plan PUBLIC longtail_response)
