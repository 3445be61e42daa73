rainshot_module(optics SOURCES aperture.cpp camera.cpp PUBLIC rainshot::image hwy::hwy)
