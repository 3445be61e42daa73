rainshot_module(PUBLIC rainshot::core PRIVATE PkgConfig::AVUTIL PkgConfig::DEFLATE)
