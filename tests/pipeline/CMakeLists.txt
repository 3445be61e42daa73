# It links neither OpenImageIO nor libavcodec, which shows that a frame needs no file.
rainshot_test(pipeline SOURCES in_memory_test.cpp undisturbed_test.cpp weather_test.cpp
              LIBRARIES rainshot::pipeline TBB::tbb)
