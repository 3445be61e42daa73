rainshot_module(rain
    SOURCES drop.cpp drop_field.cpp exclusion.cpp glass.cpp hero.cpp landing_rate.cpp loop.cpp
            outline.cpp physics.cpp placed.cpp rainfall.cpp recording.cpp scatter.cpp settings.cpp
            simulation.cpp trail.cpp weather.cpp
    PUBLIC rainshot::core)
