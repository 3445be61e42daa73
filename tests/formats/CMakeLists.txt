rainshot_test(formats SOURCES footage_test.cpp open_sink_test.cpp
    LIBRARIES rainshot::formats rainshot::stills rainshot::tables)
