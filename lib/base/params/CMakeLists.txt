# Its CMake target has another name from 0.8 on.
pkg_check_modules(YAML REQUIRED IMPORTED_TARGET GLOBAL yaml-cpp)

rainshot_module(PUBLIC rainshot::core PRIVATE PkgConfig::YAML nlohmann_json::nlohmann_json)
