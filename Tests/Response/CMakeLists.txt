longtail_test(response SOURCES ResponseTest.cpp LIBRARIES longtail_response)
