rainshot_module(PUBLIC rainshot::core PRIVATE rainshot::simd TBB::tbb TBB::tbbmalloc)
if(CMAKE_BUILD_TYPE STREQUAL Sanitize)
    set_source_files_properties(image.cpp PROPERTIES COMPILE_DEFINITIONS RAINSHOT_SYSTEM_ALLOCATOR)
endif()
