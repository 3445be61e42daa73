rainshot_module(shot SOURCES generated_docs.cpp load.cpp presets.cpp shot.cpp
                PUBLIC rainshot::footage rainshot::media rainshot::params rainshot::render)
target_compile_definitions(rainshot_shot PRIVATE RAINSHOT_ASSETS="${PROJECT_SOURCE_DIR}/assets")
