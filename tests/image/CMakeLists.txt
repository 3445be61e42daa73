rainshot_test(image SOURCES image_test.cpp LIBRARIES rainshot::image)
