pkg_check_modules(LCMS REQUIRED IMPORTED_TARGET GLOBAL lcms2)
pkg_check_modules(DEFLATE REQUIRED IMPORTED_TARGET GLOBAL libdeflate zlib)

rainshot_module(media
    SOURCES audio_reader.cpp audio_samples.cpp codecs.cpp colour_space.cpp digest.cpp
            display_writers.cpp exr_channels.cpp exr_writer.cpp fast_zlib.cpp file_sink.cpp finish_picture.cpp
            frame_pattern.cpp jpeg_bytes.cpp lettering.cpp movie_sink.cpp movie_store.cpp muxer.cpp
            output_settings.cpp overwrite.cpp pending_file.cpp picture.cpp picture_file.cpp
            png_chunk.cpp png_file.cpp recipe.cpp row_decoder.cpp seal.cpp
            sequence.cpp sink.cpp sound_track.cpp standard_spaces.cpp subject.cpp temporary_file.cpp
    PUBLIC rainshot::core rainshot::image
    PRIVATE rainshot::display rainshot::params rainshot::table
            PkgConfig::OIIO PkgConfig::AV PkgConfig::LCMS PkgConfig::DEFLATE TBB::tbb)
# Only other libraries call fast_zlib.cpp, so the linker would leave it out.
target_link_options(rainshot_media INTERFACE LINKER:--undefined=compress2)
