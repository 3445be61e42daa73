#pragma once

#include <SDL.h>
#include <imgui.h>

#include <array>
#include <functional>
#include <memory>
#include <string>

#include "io/color/rgb.h"

namespace rainshot {

/// The program's one window: a picture with Dear ImGui over it, drawn without a GPU.
class AppWindow {
public:
    /// Throws Error if there is no display.
    AppWindow(int width, int height);

    /// Ends the wait in `take_events`, from any thread.
    static void wake();
    /// Returns whether `wake` has been called, and clears that flag.
    static bool take_wakeup();
    /// Waits briefly for events and hands them on.
    static void take_events(const std::function<void(const SDL_Event&)>& handle);

    void set_title(const std::string& title);
    void set_picture(const DisplayRgb<uint8_t>& rgb, std::array<int, 2> size);

    static void begin_drawing();
    /// Shows the picture in `place`, under what Dear ImGui has been told since `begin_drawing`.
    void finish_drawing(const SDL_Rect& place);

private:
    template <class Handle>
    using UniqueHandle = std::unique_ptr<Handle, void (*)(Handle*)>;

    void draw(const ImDrawList& list);

    UniqueHandle<AppWindow> video_;
    UniqueHandle<SDL_Window> window_;
    UniqueHandle<SDL_Renderer> renderer_;
    UniqueHandle<ImGuiContext> interface_;
    UniqueHandle<SDL_Texture> font_{nullptr, SDL_DestroyTexture};
    UniqueHandle<SDL_Texture> picture_{nullptr, SDL_DestroyTexture};
    std::array<int, 2> picture_size_{};
};

}  // namespace rainshot
