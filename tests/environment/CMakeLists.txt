rainshot_test(environment SOURCES environment_test.cpp inferred_light_test.cpp
              LIBRARIES rainshot::environment)
