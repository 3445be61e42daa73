rainshot_test(core SOURCES core_test.cpp LIBRARIES rainshot::core)
