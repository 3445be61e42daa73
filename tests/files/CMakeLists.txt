rainshot_test(files SOURCES files_test.cpp LIBRARIES rainshot::files)
