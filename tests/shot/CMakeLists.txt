rainshot_test(shot SOURCES shot_test.cpp LIBRARIES rainshot::commands)
