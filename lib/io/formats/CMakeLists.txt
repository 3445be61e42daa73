rainshot_module(PUBLIC rainshot::input rainshot::output
    PRIVATE rainshot::movies rainshot::stills rainshot::tables)
