rainshot_module(world SOURCES dome.cpp folding.cpp highlights.cpp texture.cpp view.cpp world.cpp
                PUBLIC rainshot::image rainshot::optics PRIVATE TBB::tbb)
