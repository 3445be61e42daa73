rainshot_module(PUBLIC rainshot::shot PRIVATE rainshot::tables TBB::tbb)
