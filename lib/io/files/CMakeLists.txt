pkg_check_modules(DEFLATE REQUIRED IMPORTED_TARGET GLOBAL libdeflate zlib)

rainshot_module(PUBLIC rainshot::core PRIVATE PkgConfig::AV PkgConfig::DEFLATE)
