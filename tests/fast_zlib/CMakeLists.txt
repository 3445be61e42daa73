if(OPENEXR_VERSION VERSION_GREATER_EQUAL 3.2)
    return()
endif()
rainshot_test(fast_zlib SOURCES fast_zlib_test.cpp
    LIBRARIES rainshot::core rainshot::fast_zlib PkgConfig::ZLIB)

# OpenEXR finds the two functions only if the program exports them.
add_test(NAME fast_zlib_exported COMMAND ${CMAKE_NM} --dynamic $<TARGET_FILE:rainshot>)
set_tests_properties(fast_zlib_exported PROPERTIES
    PASS_REGULAR_EXPRESSION " T compress2.* T uncompress")
