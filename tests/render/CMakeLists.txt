rainshot_test(render SOURCES lens_and_layers_test.cpp render_test.cpp LIBRARIES rainshot::render)
