rainshot_test(rain SOURCES direction_test.cpp laws_test.cpp loop_test.cpp simulation_test.cpp
              LIBRARIES rainshot::rain rainshot::shot)
