find_package(GTest CONFIG REQUIRED)

# One program per module, run whole: loading OpenImageIO for each case would dwarf the cases.
function(rainshot_test name)
    cmake_parse_arguments(ARG "" "" "SOURCES;LIBRARIES" ${ARGN})
    add_executable(${name}_test ${ARG_SOURCES})
    # As deep as bin/, so that the tests find the data folder too.
    set_target_properties(${name}_test PROPERTIES
                          RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    target_include_directories(${name}_test PRIVATE ${PROJECT_SOURCE_DIR}/tests)
    target_compile_definitions(${name}_test PRIVATE RAINSHOT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    # The cases spend their time in lib/, so optimising them would only slow the build.
    target_compile_options(${name}_test PRIVATE -O1)
    target_link_libraries(${name}_test PRIVATE ${ARG_LIBRARIES} GTest::gmock_main)
    add_test(NAME ${name} COMMAND ${name}_test)
endfunction()

file(GLOB parts CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(part ${parts})
    get_filename_component(part ${part} DIRECTORY)
    add_subdirectory(${part})
endforeach()
