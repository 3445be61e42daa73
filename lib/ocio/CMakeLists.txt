pkg_check_modules(OCIO REQUIRED IMPORTED_TARGET GLOBAL OpenColorIO)

rainshot_module(ocio SOURCES ocio.cpp
    PUBLIC rainshot::core rainshot::image
    PRIVATE rainshot::params PkgConfig::OCIO)
