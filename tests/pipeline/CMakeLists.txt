rainshot_test(pipeline SOURCES undisturbed_test.cpp LIBRARIES rainshot::core TBB::tbb)
