# Where programs and data lie: the same in the build folder as under an install prefix, because a
# program finds its data from its own place.
set(RAINSHOT_DATA_FOLDER share/rainshot)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME main)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
# Libraries from outside the system's folders must still be found after installing.
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)

# The compiler's C++ library may be newer than that of the system where a package is installed.
execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=libstdc++.so
                OUTPUT_VARIABLE runtime OUTPUT_STRIP_TRAILING_WHITESPACE)
file(REAL_PATH "${runtime}" runtime)
if(runtime MATCHES "\\.so\\.6" AND NOT SKBUILD)
    install(FILES ${runtime} DESTINATION lib/rainshot RENAME libstdc++.so.6)
    set(CMAKE_INSTALL_RPATH $ORIGIN/../lib/rainshot)
endif()

# These stay side by side, as their files name each other by relative paths.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/${RAINSHOT_DATA_FOLDER})
foreach(folder assets docs shots)
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder}
         ${PROJECT_BINARY_DIR}/${RAINSHOT_DATA_FOLDER}/${folder} SYMBOLIC)
    install(DIRECTORY ${folder} DESTINATION ${RAINSHOT_DATA_FOLDER})
endforeach()
install(FILES README.md CHANGELOG.md DESTINATION ${RAINSHOT_DATA_FOLDER})

# A program for users: installed in bin/, and also reachable as build/NAME.
# "COMPONENT x" gives it a package of its own.
function(rainshot_program name)
    install(TARGETS ${name} DESTINATION bin ${ARGN})
    file(CREATE_LINK bin/${name} ${PROJECT_BINARY_DIR}/${name} SYMBOLIC)
endfunction()
