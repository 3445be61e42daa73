rainshot_test(display SOURCES display_test.cpp LIBRARIES rainshot::display hwy::hwy)
