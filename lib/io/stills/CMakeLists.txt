rainshot_module(PUBLIC rainshot::input rainshot::output
    PRIVATE rainshot::simd PkgConfig::OIIO TBB::tbb)
