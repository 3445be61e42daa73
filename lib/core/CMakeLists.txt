rainshot_module(core
    SOURCES curve.cpp data_folder.cpp error.cpp frame_list.cpp frame_rate.cpp text.cpp
    PUBLIC Eigen3::Eigen fmt::fmt)
set_source_files_properties(data_folder.cpp PROPERTIES
    COMPILE_DEFINITIONS RAINSHOT_DATA_FOLDER="${RAINSHOT_DATA_FOLDER}")
