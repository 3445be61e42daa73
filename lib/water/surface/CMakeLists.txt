rainshot_module(PUBLIC rainshot::simd rainshot::simulation PRIVATE rainshot::params TBB::tbb)
