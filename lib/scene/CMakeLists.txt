rainshot_module(scene SOURCES check.cpp placement.cpp settings.cpp
                PUBLIC rainshot::world PRIVATE rainshot::params TBB::tbb embree)
