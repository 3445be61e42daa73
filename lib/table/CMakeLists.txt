rainshot_module(table SOURCES csv.cpp drop_table.cpp PUBLIC rainshot::core)
