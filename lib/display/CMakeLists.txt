rainshot_module(display SOURCES half.cpp layer.cpp rgb.cpp yuv.cpp
    PUBLIC rainshot::image PRIVATE hwy::hwy TBB::tbb)
