rainshot_module(PUBLIC rainshot::core PRIVATE yaml-cpp nlohmann_json::nlohmann_json)
