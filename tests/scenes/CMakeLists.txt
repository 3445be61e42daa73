rainshot_test(scenes SOURCES scenes_test.cpp LIBRARIES rainshot::scenes)
