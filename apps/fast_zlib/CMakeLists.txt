# This replaces two of zlib's functions for a whole process, which only a program may decide to do.
# Nothing under lib/ links it. From 3.2 OpenEXR uses libdeflate itself, and the target is empty.
pkg_check_modules(OPENEXR REQUIRED OpenEXR)
if(OPENEXR_VERSION VERSION_LESS 3.2)
    pkg_check_modules(ZLIB REQUIRED IMPORTED_TARGET GLOBAL zlib)
    add_library(rainshot_fast_zlib OBJECT fast_zlib.cpp)
    set_target_properties(rainshot_fast_zlib PROPERTIES CXX_VISIBILITY_PRESET default)
    target_link_libraries(rainshot_fast_zlib PRIVATE PkgConfig::DEFLATE PkgConfig::ZLIB)
else()
    add_library(rainshot_fast_zlib INTERFACE)
endif()
add_library(rainshot::fast_zlib ALIAS rainshot_fast_zlib)
