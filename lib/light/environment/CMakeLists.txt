rainshot_module(PUBLIC rainshot::image rainshot::optics rainshot::simulation
                PRIVATE rainshot::params rainshot::simd TBB::tbb)
