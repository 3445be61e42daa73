find_package(ICU REQUIRED COMPONENTS uc GLOBAL)

rainshot_module(core
    SOURCES accents.cpp curve.cpp data_folder.cpp error.cpp file_stamp.cpp frame_list.cpp
            frame_rate.cpp text.cpp
    PUBLIC Eigen3::Eigen fmt::fmt PRIVATE ICU::uc)
set_source_files_properties(data_folder.cpp PROPERTIES
    COMPILE_DEFINITIONS RAINSHOT_DATA_FOLDER="${RAINSHOT_DATA_FOLDER}")
