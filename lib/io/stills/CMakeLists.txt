rainshot_module(PUBLIC rainshot::input rainshot::output
    PRIVATE PkgConfig::OIIO PkgConfig::DEFLATE TBB::tbb)
target_link_options(rainshot_stills INTERFACE LINKER:--undefined=compress2)
