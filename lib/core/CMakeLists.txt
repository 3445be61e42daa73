rainshot_module(core SOURCES error.cpp PUBLIC Eigen3::Eigen fmt::fmt)
