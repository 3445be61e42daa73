rainshot_module(PUBLIC rainshot::input rainshot::output
    PRIVATE rainshot::simd PkgConfig::AV TBB::tbb)
