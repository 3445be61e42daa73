rainshot_test(environment SOURCES environment_test.cpp LIBRARIES rainshot::environment)
