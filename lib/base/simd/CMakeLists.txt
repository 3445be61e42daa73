# It is all headers, which each user compiles once for each instruction set.
add_library(rainshot_simd INTERFACE)
add_library(rainshot::simd ALIAS rainshot_simd)
target_include_directories(rainshot_simd INTERFACE ${PROJECT_SOURCE_DIR}/lib)
# We keep vectors in structs, which those whose length is only known at run time cannot be.
if(NOT CMAKE_SYSTEM_PROCESSOR MATCHES "x86|AMD64")
    target_compile_definitions(rainshot_simd INTERFACE
        "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")
endif()
target_link_libraries(rainshot_simd INTERFACE hwy::hwy)
