cmake_minimum_required(VERSION 4.4)
project(rainshot VERSION 0.2.0 LANGUAGES CXX)

# Cross compilers come out later than native ones.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16
   AND NOT CMAKE_CROSSCOMPILING)
    message(FATAL_ERROR "rainshot needs GCC 16, and ${CMAKE_CXX_COMPILER} is "
                        "${CMAKE_CXX_COMPILER_VERSION}. See \"The compiler\" in docs/install.md.")
endif()

option(RAINSHOT_TESTS "Build the tests" OFF)
option(RAINSHOT_WERROR "Treat compiler warnings as errors" OFF)
option(RAINSHOT_FUZZ "Build the libFuzzer program too; needs clang and the tests" OFF)
# Most of a source's time goes on the templates in its headers, so a module's sources share them.
option(CMAKE_UNITY_BUILD "Compile each module as one unit" ON)
set(RAINSHOT_SHARED_DATA "" CACHE PATH "Folder of outside data for the extra tests")

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
# No source is a module, and looking for them would preprocess each one twice.
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_COMPILE_WARNING_AS_ERROR ${RAINSHOT_WERROR})
# The libraries also go into the Python module. Hidden names keep their calls direct.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
# Only the multiply-adds that we write are fused, so every machine computes the same bits.
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers -ffp-contract=off -fno-math-errno)
# OpenImageIO's headers would otherwise turn fmt's errors into aborts.
add_compile_definitions(FMT_EXCEPTIONS=1)

include(scripts/cmake/layout.cmake)

find_package(PkgConfig REQUIRED)
# Debian's CMake package for OpenImageIO names folders that are not installed.
pkg_check_modules(OIIO REQUIRED IMPORTED_TARGET OpenImageIO)
pkg_check_modules(AV REQUIRED IMPORTED_TARGET libavcodec libavformat libswresample libswscale)
pkg_check_modules(AVUTIL REQUIRED IMPORTED_TARGET libavutil)
pkg_check_modules(DEFLATE REQUIRED IMPORTED_TARGET libdeflate)
foreach(package TBB Eigen3 hwy CLI11 fmt nlohmann_json embree)
    find_package(${package} CONFIG REQUIRED)
endforeach()

# Makes every source under this folder the static library rainshot::FOLDER.
function(rainshot_module)
    cmake_parse_arguments(ARG "" "" "PUBLIC;PRIVATE" ${ARGN})
    cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME name)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
    foreach(source ${sources})
        # Highway compiles such a file once for each instruction set, by including it again.
        file(STRINGS ${source} repeated REGEX "<hwy/foreach_target.h>")
        if(repeated)
            set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
        endif()
    endforeach()
    add_library(rainshot_${name} STATIC ${sources})
    add_library(rainshot::${name} ALIAS rainshot_${name})
    target_include_directories(rainshot_${name} PUBLIC ${PROJECT_SOURCE_DIR}/lib)
    target_link_libraries(rainshot_${name} PUBLIC ${ARG_PUBLIC} PRIVATE ${ARG_PRIVATE})
endfunction()

file(GLOB parts CONFIGURE_DEPENDS lib/*/*/CMakeLists.txt apps/*/CMakeLists.txt)
foreach(part ${parts})
    get_filename_component(part ${part} DIRECTORY)
    add_subdirectory(${part})
endforeach()

# After the programs, whose components it packages.
include(scripts/cmake/package.cmake)

if(RAINSHOT_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
