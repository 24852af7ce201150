pkg_check_modules(Jack REQUIRED IMPORTED_TARGET jack)
longtail_test(live SOURCES LiveTest.cpp LIBRARIES longtail_test_shell PkgConfig::Jack)
