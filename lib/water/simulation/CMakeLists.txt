rainshot_module(PUBLIC rainshot::core PRIVATE rainshot::params)
