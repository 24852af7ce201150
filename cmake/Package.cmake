# The Debian package, which `cpack` makes from what Install.cmake installs.

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME longtail)
set(CPACK_PACKAGE_CONTACT Longtail)
set(CPACK_PACKAGE_DESCRIPTION "A reverb and cabinet plugin (VST3, LV2), an app, a command line and a C++ library.
They run on the CPU, and on a GPU where OpenCL and clFFT are installed.")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION sound)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/Debian.cmake)

# Debian.cmake adds the libraries that are linked. These are the ones that are loaded at run time.
set(CPACK_DEBIAN_PACKAGE_DEPENDS libx11-6 libxext6 libxcursor1 libxinerama1 libxrandr2)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libjack-jackd2-0 | libjack-0.125" fonts-inter)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS opencl-icd)

set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
