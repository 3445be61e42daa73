rainshot_test(commands SOURCES every_key_test.cpp inputs_test.cpp
              LIBRARIES rainshot::commands rainshot::stills)
