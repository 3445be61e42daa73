rainshot_module(PUBLIC rainshot::color PRIVATE rainshot::params TBB::tbb)
