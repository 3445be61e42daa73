rainshot_test(import SOURCES import_test.cpp LIBRARIES rainshot::import)
