rainshot_module(shot SOURCES check.cpp generated_docs.cpp limits.cpp load.cpp presets.cpp
                        scene_keys.cpp shot.cpp starter.cpp
                PUBLIC rainshot::footage rainshot::import rainshot::media rainshot::params rainshot::render)
