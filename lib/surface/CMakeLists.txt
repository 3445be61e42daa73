rainshot_module(surface SOURCES fog.cpp groups.cpp surface.cpp
                PUBLIC rainshot::optics rainshot::rain)
