pkg_check_modules(WINDOW IMPORTED_TARGET imgui sdl2>=2.0.22)
if(NOT WINDOW_FOUND)
    message(WARNING "SDL2 or Dear ImGui is missing, so `rainshot view` is left out.")
    return()
endif()

add_executable(rainshot-view actions.cpp canvas.cpp controls.cpp edited_shot.cpp gestures.cpp
               keyed_value.cpp labels.cpp layout.cpp main.cpp markers.cpp render_worker.cpp
               timings.cpp viewer.cpp widgets.cpp window.cpp)
find_file(RAINSHOT_FONT DejaVuSans.ttf PATHS /usr/share/fonts
          PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts TTF)
target_compile_definitions(rainshot-view PRIVATE RAINSHOT_FONT="${RAINSHOT_FONT}")
rainshot_program(rainshot-view COMPONENT viewer)
target_link_libraries(rainshot-view PRIVATE rainshot::commands rainshot::scenes PkgConfig::WINDOW
                                            TBB::tbb)
target_link_libraries(rainshot-view PRIVATE rainshot::fast_zlib)
# Its time is spent in libraries, so optimising it further would only slow the build.
target_compile_options(rainshot-view PRIVATE -O1)
