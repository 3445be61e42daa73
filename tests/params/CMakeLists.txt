rainshot_test(params
    SOURCES document_test.cpp edit_test.cpp reference_test.cpp
    LIBRARIES rainshot::params nlohmann_json::nlohmann_json)
