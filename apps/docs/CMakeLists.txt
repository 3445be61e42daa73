add_executable(rainshot_docs EXCLUDE_FROM_ALL main.cpp)
target_link_libraries(rainshot_docs PRIVATE rainshot::commands)
add_custom_target(docs COMMAND rainshot_docs ${PROJECT_SOURCE_DIR}/docs VERBATIM)
