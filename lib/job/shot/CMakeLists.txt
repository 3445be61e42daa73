rainshot_module(PUBLIC rainshot::formats rainshot::stills rainshot::scenes rainshot::params rainshot::render)
