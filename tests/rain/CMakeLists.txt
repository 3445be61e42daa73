rainshot_test(rain SOURCES laws_test.cpp simulation_test.cpp LIBRARIES rainshot::rain rainshot::shot)
