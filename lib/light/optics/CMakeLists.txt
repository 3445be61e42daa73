rainshot_module(PUBLIC rainshot::image rainshot::simd PRIVATE rainshot::params TBB::tbb)
