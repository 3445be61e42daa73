rainshot_module(core
    SOURCES curve.cpp error.cpp frame_list.cpp frame_rate.cpp text.cpp
    PUBLIC Eigen3::Eigen fmt::fmt)
