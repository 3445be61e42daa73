rainshot_module(PUBLIC rainshot::params rainshot::scene PRIVATE nlohmann_json::nlohmann_json)
