rainshot_test(media
    SOURCES movie_test.cpp reading_test.cpp sink_test.cpp
    LIBRARIES rainshot::media rainshot::table PkgConfig::AV PkgConfig::LCMS)
