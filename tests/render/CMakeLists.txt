rainshot_test(render SOURCES camera_test.cpp furnace_test.cpp lens_and_layers_test.cpp reference_test.cpp render_test.cpp LIBRARIES rainshot::render)
rainshot_test(effects SOURCES effects_test.cpp LIBRARIES rainshot::render)
rainshot_test(passes SOURCES passes_test.cpp LIBRARIES rainshot::pipeline)
