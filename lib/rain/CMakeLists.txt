rainshot_module(rain
    SOURCES drop.cpp drop_field.cpp exclusion.cpp glass.cpp hero.cpp loop.cpp recording.cpp outline.cpp physics.cpp
            rainfall.cpp scatter.cpp settings.cpp simulation.cpp trail.cpp weather.cpp
    PUBLIC rainshot::core)
