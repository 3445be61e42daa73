rainshot_module(display SOURCES rgb.cpp yuv.cpp PUBLIC rainshot::image PRIVATE hwy::hwy TBB::tbb)
