# It is all headers, which each user compiles once for each instruction set.
add_library(rainshot_simd INTERFACE)
add_library(rainshot::simd ALIAS rainshot_simd)
target_include_directories(rainshot_simd INTERFACE ${PROJECT_SOURCE_DIR}/lib)
# We keep vectors in structs, which SVE's cannot be. So Arm gets NEON alone, which Highway takes to
# include the crypto extension, though none of its instructions is used.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
    target_compile_definitions(rainshot_simd INTERFACE HWY_COMPILE_ONLY_STATIC)
    target_compile_options(rainshot_simd INTERFACE -march=armv8-a+crypto)
endif()
target_link_libraries(rainshot_simd INTERFACE hwy::hwy)
