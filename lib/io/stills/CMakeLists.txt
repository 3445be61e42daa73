pkg_check_modules(HEIF REQUIRED IMPORTED_TARGET GLOBAL libheif)
pkg_check_modules(WEBP REQUIRED IMPORTED_TARGET GLOBAL libwebp libwebpdemux)
pkg_check_modules(EXR REQUIRED IMPORTED_TARGET GLOBAL OpenEXR)

rainshot_module(PUBLIC rainshot::input rainshot::output
    PRIVATE rainshot::simd PkgConfig::EXR PkgConfig::HEIF PkgConfig::OIIO PkgConfig::WEBP
            TBB::tbb)
