rainshot_test(color SOURCES display_test.cpp ocio_test.cpp LIBRARIES rainshot::color hwy::hwy)
