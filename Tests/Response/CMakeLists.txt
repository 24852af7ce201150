longtail_test(response SOURCES FitTest.cpp MeasureTest.cpp ResponseTest.cpp LIBRARIES longtail_response)
