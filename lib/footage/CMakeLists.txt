rainshot_module(footage
    SOURCES footage.cpp frame_converter.cpp movie_decoder.cpp movie_file.cpp movie_reel.cpp
            movie_tags.cpp picture_reel.cpp settings.cpp timeline.cpp
    PUBLIC rainshot::media rainshot::ocio
    PRIVATE rainshot::params PkgConfig::AV hwy::hwy TBB::tbb)
