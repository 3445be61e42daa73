rainshot_module(scene
    SOURCES chart.cpp check.cpp finish.cpp hierarchy.cpp lens.cpp library.cpp maps.cpp
            mesh_index.cpp placement.cpp samples.cpp settings.cpp stage.cpp tracer.cpp
    PUBLIC rainshot::world PRIVATE TBB::tbb embree)
target_compile_definitions(rainshot_scene PRIVATE RAINSHOT_EMBREE_MAJOR=${embree_VERSION_MAJOR})
