rainshot_module(image SOURCES filter.cpp PUBLIC rainshot::core PRIVATE hwy::hwy TBB::tbb)
