rainshot_test(output SOURCES file_sink_test.cpp LIBRARIES rainshot::output)
