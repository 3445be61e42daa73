rainshot_module(optics SOURCES aperture.cpp camera.cpp lens_blur.cpp PUBLIC rainshot::image hwy::hwy)
