rainshot_module(PUBLIC rainshot::core)
