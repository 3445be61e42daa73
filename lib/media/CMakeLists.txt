pkg_check_modules(LCMS REQUIRED IMPORTED_TARGET GLOBAL lcms2)

rainshot_module(media
    SOURCES audio_reader.cpp audio_samples.cpp codecs.cpp colour_space.cpp digest.cpp
            file_sink.cpp finish_picture.cpp frame_pattern.cpp jpeg_bytes.cpp movie_sink.cpp
            movie_store.cpp muxer.cpp output_settings.cpp overwrite.cpp pending_file.cpp
            picture.cpp png_chunks.cpp recipe.cpp seal.cpp sequence.cpp sink.cpp sound_track.cpp
            standard_spaces.cpp still_encoder.cpp stored_picture.cpp subject.cpp
            lettering.cpp temporary_file.cpp
    PUBLIC rainshot::core rainshot::image
    PRIVATE rainshot::display rainshot::params rainshot::table
            PkgConfig::OIIO PkgConfig::AV PkgConfig::LCMS TBB::tbb)
