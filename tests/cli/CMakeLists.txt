set(environment RAINSHOT=$<TARGET_FILE:rainshot> RAINSHOT_SHARED_DATA=${RAINSHOT_SHARED_DATA}
                RAINSHOT_BUILD=${PROJECT_BINARY_DIR} CMAKE=${CMAKE_COMMAND}
                PYTHONPATH=${PROJECT_SOURCE_DIR}/scripts:${PROJECT_BINARY_DIR}/python)

file(GLOB files CONFIGURE_DEPENDS test_*.py)
foreach(file ${files})
    get_filename_component(module ${file} NAME_WE)
    string(REPLACE test_ cli_ name ${module})
    # Debian's interpreter is the one that sees Debian's numpy and OpenImageIO.
    add_test(NAME ${name} COMMAND /usr/bin/python3 -B -m unittest -v ${module}
             WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}"
                                            SKIP_REGULAR_EXPRESSION "\nOK \\(skipped=")
endforeach()
