rainshot_test(ocio SOURCES ocio_test.cpp LIBRARIES rainshot::color)
