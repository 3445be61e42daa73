rainshot_module(optics SOURCES camera.cpp PUBLIC rainshot::core hwy::hwy)
