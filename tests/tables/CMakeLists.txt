rainshot_test(tables SOURCES corner_track_test.cpp drop_table_test.cpp LIBRARIES rainshot::tables)
