add_library(fuzzed_parsers OBJECT entry.cpp parsers.cpp)
target_include_directories(fuzzed_parsers PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(fuzzed_parsers PUBLIC rainshot::commands rainshot::tables)

rainshot_test(fuzz_seeds SOURCES replay_test.cpp LIBRARIES fuzzed_parsers)

if(RAINSHOT_FUZZ)
    # Only the parsers report coverage, so that the same build still renders at a usable speed.
    foreach(module core params tables scenes shot commands)
        target_compile_options(rainshot_${module} PRIVATE -fsanitize=fuzzer-no-link)
    endforeach()
    set_source_files_properties(${PROJECT_SOURCE_DIR}/lib/io/files/frame_pattern.cpp
        TARGET_DIRECTORY rainshot_files PROPERTIES COMPILE_OPTIONS -fsanitize=fuzzer-no-link)
    add_executable(fuzz)
    target_link_libraries(fuzz PRIVATE fuzzed_parsers)
    target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
endif()
