rainshot_module(render
    SOURCES backdrop.cpp fast_renderer.cpp pattern.cpp reference_path.cpp reference_renderer.cpp renderer.cpp
            water_layer.cpp water_tile.cpp
    PUBLIC rainshot::surface rainshot::world PRIVATE TBB::tbb)
