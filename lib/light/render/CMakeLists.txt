rainshot_module(PUBLIC rainshot::environment rainshot::surface PRIVATE rainshot::params TBB::tbb)
if(CMAKE_BUILD_TYPE STREQUAL Sanitize)
    # With the sanitizers' checks in it, clang takes over a quarter of an hour to optimise this file.
    set_source_files_properties(st_map.cpp PROPERTIES COMPILE_OPTIONS -O0)
endif()
