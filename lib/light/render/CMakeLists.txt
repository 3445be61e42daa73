rainshot_module(PUBLIC rainshot::environment rainshot::surface PRIVATE rainshot::params TBB::tbb)
