rainshot_test(movies SOURCES frames_test.cpp matrix_test.cpp pictures_test.cpp writing_test.cpp
    LIBRARIES rainshot::formats rainshot::stills PkgConfig::AV PkgConfig::AVUTIL)
