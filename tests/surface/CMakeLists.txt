rainshot_test(surface SOURCES film_test.cpp surface_test.cpp LIBRARIES rainshot::surface)
