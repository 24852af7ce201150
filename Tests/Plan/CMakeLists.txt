longtail_test(plan SOURCES PlannerTest.cpp LIBRARIES longtail_rig)
