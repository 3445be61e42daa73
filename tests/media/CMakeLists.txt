rainshot_test(media
    SOURCES fast_zlib_test.cpp movie_test.cpp png_test.cpp reading_test.cpp sequence_test.cpp
            sink_test.cpp
    LIBRARIES rainshot::formats rainshot::movies rainshot::stills rainshot::tables PkgConfig::AV PkgConfig::LCMS PkgConfig::DEFLATE)
