rainshot_test(optics SOURCES optics_test.cpp LIBRARIES rainshot::optics)
