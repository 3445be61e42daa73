rainshot_module(image SOURCES axis.cpp convolve.cpp image.cpp kernel.cpp resample.cpp taps.cpp
                PUBLIC rainshot::core PRIVATE hwy::hwy TBB::tbb TBB::tbbmalloc)
if(CMAKE_BUILD_TYPE STREQUAL Sanitize)
    set_source_files_properties(image.cpp PROPERTIES COMPILE_DEFINITIONS RAINSHOT_SYSTEM_ALLOCATOR)
endif()
