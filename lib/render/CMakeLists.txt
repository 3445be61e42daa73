rainshot_module(render
    SOURCES backdrop.cpp bloom.cpp compose.cpp fast_renderer.cpp fog_layer.cpp geometry_passes.cpp
            lamp_shadows.cpp pattern.cpp reference_path.cpp reference_renderer.cpp renderer.cpp
            water_layer.cpp water_light.cpp water_tile.cpp
    PUBLIC rainshot::surface rainshot::world PRIVATE TBB::tbb)
