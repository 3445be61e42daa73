rainshot_module(PUBLIC rainshot::input rainshot::output rainshot::params rainshot::render
                       rainshot::scenes)
