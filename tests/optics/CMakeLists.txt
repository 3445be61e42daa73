rainshot_test(optics SOURCES lens_blur_test.cpp optics_test.cpp LIBRARIES rainshot::optics)
