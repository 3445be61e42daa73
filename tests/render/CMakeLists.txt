rainshot_test(render SOURCES render_test.cpp LIBRARIES rainshot::render)
