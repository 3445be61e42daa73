rainshot_module(image SOURCES convolve.cpp kernel.cpp resample.cpp
                PUBLIC rainshot::core PRIVATE hwy::hwy TBB::tbb)
