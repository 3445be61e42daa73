rainshot_test(stills SOURCES png_test.cpp reading_test.cpp sequence_test.cpp writing_test.cpp
    LIBRARIES rainshot::formats rainshot::stills hwy::hwy PkgConfig::LCMS)
