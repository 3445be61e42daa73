rainshot_test(simulation SOURCES direction_test.cpp laws_test.cpp loop_test.cpp patch_test.cpp
                                 simulation_test.cpp vehicle_test.cpp
              LIBRARIES rainshot::simulation rainshot::shot rainshot::pipeline)
