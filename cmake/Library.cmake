# The engine for other programs: the shared library Longtail::Longtail, and its headers as <longtail/NAME.h>.

set(public_headers
    Core/Buffer.h
    Core/Channels.h
    Core/Error.h
    Core/Memory.h
    Engine/Convolver.h
    Engine/Devices.h
    Engine/PinnedBuffer.h
    Files/ResponseLoader.h
    Plan/DeviceInfo.h
    Plan/Plan.h
    Response/Fit.h
    Response/Response.h
    Response/StoredResponse.h)

# Our folders have common names, which must not reach another program's include path. So each header is copied, and
# its `#include "Folder/Name.h"` becomes `#include <longtail/Name.h>`.
set(include_folder ${PROJECT_BINARY_DIR}/include)
set(copied_headers)
foreach(header IN LISTS public_headers)
    set(source ${PROJECT_SOURCE_DIR}/Source/${header})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
    file(STRINGS ${source} includes REGEX "^#include")
    foreach(line IN LISTS includes)
        if(NOT line MATCHES "<[a-z_]+>" AND NOT (line MATCHES "\"(.+)\"" AND CMAKE_MATCH_1 IN_LIST public_headers))
            message(FATAL_ERROR "${header} is public, so it may include only standard and public headers: ${line}")
        endif()
    endforeach()
    file(READ ${source} text)
    string(REGEX REPLACE "#include \"[A-Za-z]+/([^\"]+)\"" "#include <longtail/\\1>" text "${text}")
    cmake_path(GET header FILENAME name)
    file(CONFIGURE OUTPUT ${include_folder}/longtail/${name} CONTENT "@text@" @ONLY)
    list(APPEND copied_headers ${include_folder}/longtail/${name})
endforeach()

# It is made of the same objects as our own programs, which link them statically.
add_library(longtail-library SHARED)
add_library(Longtail::Longtail ALIAS longtail-library)
foreach(folder IN ITEMS core dsp response plan cpu engine files)
    set_target_properties(longtail_${folder} PROPERTIES CXX_VISIBILITY_PRESET default)
    target_compile_options(longtail_${folder} PRIVATE $<$<PLATFORM_ID:Linux>:-fno-semantic-interposition>)
    target_sources(longtail-library PRIVATE $<TARGET_OBJECTS:longtail_${folder}>)
    target_link_libraries(longtail-library PRIVATE longtail_${folder})
endforeach()
set_target_properties(longtail-library PROPERTIES
    OUTPUT_NAME longtail
    EXPORT_NAME Longtail
    VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
    PUBLIC_HEADER "${copied_headers}"
    WINDOWS_EXPORT_ALL_SYMBOLS ON)
target_compile_features(longtail-library INTERFACE cxx_std_20)
target_include_directories(longtail-library SYSTEM INTERFACE $<BUILD_INTERFACE:${include_folder}>)
longtail_loadable(longtail-library ${CMAKE_CURRENT_LIST_DIR}/Library.map)
