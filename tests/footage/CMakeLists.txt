rainshot_test(footage SOURCES frames_test.cpp pictures_test.cpp LIBRARIES rainshot::formats rainshot::stills)
