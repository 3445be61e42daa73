rainshot_test(tables SOURCES drop_table_test.cpp LIBRARIES rainshot::tables)
