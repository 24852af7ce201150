# CPack runs this on the staged files, to bring them and the package's fields into line with Debian.

set(usr ${CPACK_TEMPORARY_DIRECTORY}/usr)

# Debian's zsh looks here, and not in the folder that other systems use.
file(RENAME ${usr}/share/zsh/site-functions ${usr}/share/zsh/vendor-completions)

file(CREATE_LINK LICENSE ${usr}/share/doc/longtail/copyright SYMBOLIC)

file(GLOB_RECURSE pages ${usr}/share/man/*)
execute_process(COMMAND gzip -9n ${pages} COMMAND_ERROR_IS_FATAL ANY)

# CPack's own search would make OpenCL a requirement. What the GPU module alone links is only recommended.
file(GLOB_RECURSE required ${usr}/bin/* ${usr}/*.so)
set(optional ${required})
list(FILTER required EXCLUDE REGEX "/longtail-gpu\\.so$")
list(FILTER optional INCLUDE REGEX "/longtail-gpu\\.so$")
file(WRITE ${CPACK_TOPLEVEL_DIRECTORY}/debian/control "") # dpkg-shlibdeps looks for both.
file(MAKE_DIRECTORY ${CPACK_TEMPORARY_DIRECTORY}/DEBIAN)
execute_process(COMMAND dpkg-shlibdeps --warnings=0 -O -dDepends ${required} -dRecommends ${optional}
    WORKING_DIRECTORY ${CPACK_TOPLEVEL_DIRECTORY} OUTPUT_VARIABLE found COMMAND_ERROR_IS_FATAL ANY)
file(REMOVE_RECURSE ${CPACK_TEMPORARY_DIRECTORY}/DEBIAN)
foreach(field IN ITEMS Depends Recommends)
    string(TOUPPER CPACK_DEBIAN_PACKAGE_${field} variable)
    string(REGEX MATCH "shlibs:${field}=([^\n]+)" line "${found}")
    list(PREPEND ${variable} ${CMAKE_MATCH_1})
    list(JOIN ${variable} ", " ${variable})
endforeach()
