rainshot_module(PUBLIC rainshot::color rainshot::files PRIVATE rainshot::params TBB::tbb)
