rainshot_module(image SOURCES convolve.cpp image.cpp kernel.cpp resample.cpp
                PUBLIC rainshot::core PRIVATE hwy::hwy TBB::tbb TBB::tbbmalloc)
