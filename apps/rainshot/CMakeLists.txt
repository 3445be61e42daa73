add_executable(rainshot commands.cpp init.cpp main.cpp submit.cpp view.cpp)
rainshot_program(rainshot)
target_link_libraries(rainshot PRIVATE rainshot::farm rainshot::commands CLI11::CLI11 TBB::tbb)
target_link_libraries(rainshot PRIVATE rainshot::fast_zlib)
if(LINUX)
    if(NOT CMAKE_BUILD_TYPE STREQUAL Sanitize)
        # TBB's malloc is quicker with small blocks that one thread takes and another frees.
        target_link_libraries(rainshot PRIVATE -Wl,--push-state,--no-as-needed TBB::tbbmalloc_proxy
                                               -Wl,--pop-state)
    endif()
    # The loader looks each symbol up in the libraries' order, and most belong to OpenImageIO's.
    list(JOIN OIIO_LINK_LIBRARIES "," first)
    target_link_options(rainshot PRIVATE "LINKER:--push-state,--no-as-needed,${first},--pop-state")
endif()
target_compile_definitions(rainshot PRIVATE RAINSHOT_VERSION="${PROJECT_VERSION}")
# Parsing a command line needs no speed, and CLI11 is slow to optimise.
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O1)
