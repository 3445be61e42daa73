rainshot_module(import
    SOURCES course.cpp import.cpp imported_scene.cpp json_tree.cpp rt.cpp rt_line.cpp stl.cpp
    PUBLIC rainshot::scene rainshot::params PRIVATE nlohmann_json::nlohmann_json)
