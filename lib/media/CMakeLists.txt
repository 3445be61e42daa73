pkg_check_modules(LCMS REQUIRED IMPORTED_TARGET GLOBAL lcms2)

rainshot_module(media
    SOURCES colour_space.cpp file_sink.cpp frame_pattern.cpp movie_sink.cpp output_settings.cpp
            pending_file.cpp picture.cpp sequence.cpp sink.cpp still_encoder.cpp stored_picture.cpp
    PUBLIC rainshot::core rainshot::image
    PRIVATE rainshot::display rainshot::params rainshot::table
            PkgConfig::OIIO PkgConfig::AV PkgConfig::LCMS TBB::tbb)
