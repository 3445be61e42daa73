rainshot_module(PUBLIC rainshot::environment PRIVATE rainshot::params TBB::tbb embree)
target_compile_definitions(rainshot_scene PRIVATE RAINSHOT_EMBREE_MAJOR=${embree_VERSION_MAJOR})
