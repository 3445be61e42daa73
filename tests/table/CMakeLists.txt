rainshot_test(table SOURCES drop_table_test.cpp LIBRARIES rainshot::table)
