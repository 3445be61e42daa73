# It is all headers, which each user compiles once for each instruction set.
add_library(rainshot_simd INTERFACE)
add_library(rainshot::simd ALIAS rainshot_simd)
target_include_directories(rainshot_simd INTERFACE ${PROJECT_SOURCE_DIR}/lib)
target_link_libraries(rainshot_simd INTERFACE hwy::hwy)
