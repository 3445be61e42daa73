rainshot_module(PUBLIC rainshot::input rainshot::output
    PRIVATE rainshot::simd PkgConfig::AV PkgConfig::AVUTIL TBB::tbb)
