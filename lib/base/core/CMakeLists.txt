find_package(ICU REQUIRED COMPONENTS uc GLOBAL)

rainshot_module(PUBLIC Eigen3::Eigen fmt::fmt PRIVATE ICU::uc)
set_source_files_properties(data_folder.cpp PROPERTIES
    COMPILE_DEFINITIONS RAINSHOT_DATA_FOLDER="${RAINSHOT_DATA_FOLDER}")
