pkg_check_modules(LCMS REQUIRED IMPORTED_TARGET GLOBAL lcms2)
pkg_check_modules(OCIO REQUIRED IMPORTED_TARGET GLOBAL OpenColorIO)

rainshot_module(PUBLIC rainshot::image
    PRIVATE rainshot::params rainshot::simd PkgConfig::AVUTIL PkgConfig::LCMS PkgConfig::OCIO
            TBB::tbb)
