rainshot_module(shot SOURCES generated_docs.cpp load.cpp presets.cpp shot.cpp
                PUBLIC rainshot::footage rainshot::media rainshot::params rainshot::render)
