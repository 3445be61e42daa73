add_executable(rainshot commands.cpp init.cpp main.cpp submit.cpp view.cpp)
rainshot_program(rainshot)
target_link_libraries(rainshot PRIVATE rainshot::farm rainshot::pipeline CLI11::CLI11 TBB::tbb)
target_compile_definitions(rainshot PRIVATE RAINSHOT_VERSION="${PROJECT_VERSION}")
# Parsing a command line needs no speed, and CLI11 is slow to optimise.
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O1)
