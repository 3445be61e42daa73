pkg_check_modules(ZIMG REQUIRED IMPORTED_TARGET GLOBAL zimg)

rainshot_module(PUBLIC rainshot::input rainshot::output
    PRIVATE PkgConfig::AV PkgConfig::AVUTIL PkgConfig::ZIMG TBB::tbb)
