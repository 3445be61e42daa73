rainshot_test(scene SOURCES scene_test.cpp LIBRARIES rainshot::scene TBB::tbb)
