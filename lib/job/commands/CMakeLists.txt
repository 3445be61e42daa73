# Fingerprints must change with the code and its flags, not only at a release.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/lib/*.cpp
     ${PROJECT_SOURCE_DIR}/lib/*.h ${PROJECT_SOURCE_DIR}/lib/CMakeLists.txt)
list(APPEND sources ${PROJECT_SOURCE_DIR}/CMakeLists.txt)
list(JOIN sources "\n" names)
string(REPLACE ${PROJECT_SOURCE_DIR}/ "" names "${names}")
file(CONFIGURE OUTPUT sources.txt CONTENT "${names}\n")
add_custom_command(OUTPUT source_digest.cpp
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DLIST=sources.txt
            -DOUTPUT=source_digest.cpp -P ${CMAKE_CURRENT_SOURCE_DIR}/source_digest.cmake
    DEPENDS ${sources} ${CMAKE_CURRENT_BINARY_DIR}/sources.txt source_digest.cmake VERBATIM)

rainshot_module(PUBLIC rainshot::formats rainshot::pipeline
    PRIVATE rainshot::stills rainshot::tables TBB::tbb nlohmann_json::nlohmann_json)
target_sources(rainshot_commands PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/source_digest.cpp)
