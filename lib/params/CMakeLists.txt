rainshot_module(params
    SOURCES document.cpp edit.cpp field.cpp json_schema.cpp node.cpp outline.cpp reader.cpp
            reference_tables.cpp spelling.cpp suggest.cpp writer.cpp yaml.cpp
    PUBLIC rainshot::core
    PRIVATE yaml-cpp nlohmann_json::nlohmann_json)
