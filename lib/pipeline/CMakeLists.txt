rainshot_module(pipeline
    SOURCES frame_loop.cpp jobs.cpp progress.cpp scene_source.cpp scenery.cpp
            sequence_source.cpp shot_source.cpp stats.cpp
    PUBLIC rainshot::shot PRIVATE rainshot::table TBB::tbb)
