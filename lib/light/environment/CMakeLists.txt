rainshot_module(PUBLIC rainshot::image rainshot::optics PRIVATE rainshot::params TBB::tbb)
