rainshot_module(PUBLIC rainshot::shot PRIVATE TBB::tbb)
