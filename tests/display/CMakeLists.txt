rainshot_test(display SOURCES display_test.cpp LIBRARIES rainshot::color hwy::hwy)
