rainshot_test(footage SOURCES footage_test.cpp LIBRARIES rainshot::footage)
