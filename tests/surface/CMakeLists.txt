rainshot_test(surface SOURCES surface_test.cpp LIBRARIES rainshot::surface)
