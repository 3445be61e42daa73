#include "window.h"

#include <backends/imgui_impl_sdl.h>
#include <fmt/format.h>

#include <atomic>
#include <filesystem>

#include "base/core/error.h"

namespace rainshot {
namespace {

std::atomic<bool> woken = false;

template <class Handle>
Handle* made(Handle* handle) {
    if (handle == nullptr) throw Error(fmt::format("cannot draw the window: {}", SDL_GetError()));
    return handle;
}

SDL_Window* open_window(int width, int height) {
    // Left to choose, SDL settles for a driver that shows nothing.
    SDL_SetHint(SDL_HINT_VIDEODRIVER, "x11,cocoa");
    // Where OpenGL is emulated, it takes the cores from the tracer.
    SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_Rect room{};
    if (SDL_Init(SDL_INIT_VIDEO) != 0 || SDL_GetDisplayUsableBounds(0, &room) != 0) {
        throw Error(
            fmt::format("there is no display to open a window on ({}); rainshot preview "
                        "writes a frame to a file",
                        SDL_GetError()));
    }
    return made(SDL_CreateWindow("rainshot", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                 std::min(width, room.w), std::min(height, room.h),
                                 SDL_WINDOW_RESIZABLE));
}

ImGuiContext* open_interface(SDL_Window* window) {
    ImGuiContext* context = ImGui::CreateContext();
    ImGui_ImplSDL2_InitForSDLRenderer(window);
    ImGui::GetIO().IniFilename = nullptr;
    // Without the font, Dear ImGui has a plain one of its own.
    if (std::filesystem::exists(RAINSHOT_FONT))
        ImGui::GetIO().Fonts->AddFontFromFileTTF(RAINSHOT_FONT, 15);
    ImGuiStyle& style = ImGui::GetStyle();
    // SDL fills plain rectangles far faster than it fills triangles.
    style.AntiAliasedLines = style.AntiAliasedFill = false;
    style.WindowBorderSize = style.ScrollbarRounding = 0;
    style.FramePadding = {6, 4};
    style.IndentSpacing = 10;
    style.Colors[ImGuiCol_WindowBg] = {0.11F, 0.12F, 0.14F, 1};
    for (const ImGuiCol part : {ImGuiCol_FrameBg, ImGuiCol_Header})
        style.Colors[part] = {0.19F, 0.21F, 0.25F, 1};
    return context;
}

void close_interface(ImGuiContext* context) {
    ImGui_ImplSDL2_Shutdown();
    ImGui::DestroyContext(context);
}

}  // namespace

AppWindow::AppWindow(int width, int height)
    : video_(this, [](AppWindow* /*window*/) { SDL_Quit(); }),
      window_(open_window(width, height), SDL_DestroyWindow),
      renderer_(made(SDL_CreateRenderer(window_.get(), -1, SDL_RENDERER_SOFTWARE)),
                SDL_DestroyRenderer),
      interface_(open_interface(window_.get()), close_interface) {
    SDL_SetWindowMinimumSize(window_.get(), 800, 400);
    unsigned char* glyphs = nullptr;
    int columns = 0;
    int rows = 0;
    ImGui::GetIO().Fonts->GetTexDataAsRGBA32(&glyphs, &columns, &rows);
    font_.reset(made(SDL_CreateTexture(renderer_.get(), SDL_PIXELFORMAT_RGBA32,
                                       SDL_TEXTUREACCESS_STATIC, columns, rows)));
    SDL_UpdateTexture(font_.get(), nullptr, glyphs, 4 * columns);
    SDL_SetTextureBlendMode(font_.get(), SDL_BLENDMODE_BLEND);
}

// This uses a flag because an SDL event may reach X11 after the window has closed, and X11 then
// ends the program.
void AppWindow::wake() {
    woken = true;
}

void AppWindow::take_events(const std::function<void(const SDL_Event&)>& handle) {
    constexpr int longest_wait_ms = 15;
    constexpr int step_ms = 3;
    SDL_Event event{};
    // This polls for the same reason: an SDL that is waiting wakes itself through X11 at each key.
    for (int waited = 0; SDL_PollEvent(&event) == 0; waited += step_ms) {
        if (woken || waited >= longest_wait_ms) return;
        SDL_Delay(step_ms);
    }
    do {
        ImGui_ImplSDL2_ProcessEvent(&event);
        handle(event);
        // Dear ImGui samples keys once per redraw, and would miss one that is already up again.
    } while (event.type != SDL_KEYDOWN && event.type != SDL_MOUSEBUTTONDOWN &&
             SDL_PollEvent(&event) != 0);
}

bool AppWindow::take_wakeup() {
    return woken.exchange(false);
}

void AppWindow::set_title(const std::string& title) {
    SDL_SetWindowTitle(window_.get(), title.c_str());
}

void AppWindow::set_picture(const DisplayRgb<uint8_t>& rgb, std::array<int, 2> size) {
    if (size != picture_size_) {
        picture_.reset(made(SDL_CreateTexture(renderer_.get(), SDL_PIXELFORMAT_RGB24,
                                              SDL_TEXTUREACCESS_STATIC, size[0], size[1])));
        SDL_SetTextureScaleMode(picture_.get(), SDL_ScaleModeLinear);
        picture_size_ = size;
    }
    SDL_UpdateTexture(picture_.get(), nullptr, rgb.samples.data(), static_cast<int>(rgb.stride));
}

void AppWindow::begin_drawing() {
    ImGui_ImplSDL2_NewFrame();
    ImGui::NewFrame();
}

void AppWindow::finish_drawing(const SDL_Rect& place) {
    ImGui::Render();
    SDL_RenderSetClipRect(renderer_.get(), nullptr);
    SDL_SetRenderDrawColor(renderer_.get(), 12, 12, 14, SDL_ALPHA_OPAQUE);
    SDL_RenderClear(renderer_.get());
    if (picture_) SDL_RenderCopy(renderer_.get(), picture_.get(), nullptr, &place);
    const ImDrawData& data = *ImGui::GetDrawData();
    for (int i = 0; i < data.CmdListsCount; ++i) draw(*data.CmdLists[i]);
    SDL_RenderPresent(renderer_.get());
}

// Debian's library has Dear ImGui's backend for SDL's input, but not the one for its renderer.
void AppWindow::draw(const ImDrawList& list) {
    constexpr int stride = sizeof(ImDrawVert);
    for (const ImDrawCmd& command : list.CmdBuffer) {
        if (command.ElemCount == 0) continue;
        const auto [left, top, right, bottom] = command.ClipRect;
        const SDL_Rect clip{static_cast<int>(left), static_cast<int>(top),
                            static_cast<int>(right - left), static_cast<int>(bottom - top)};
        if (SDL_RectEmpty(&clip) == SDL_TRUE) continue;
        SDL_RenderSetClipRect(renderer_.get(), &clip);
        const ImDrawVert& first = list.VtxBuffer[0];
        SDL_RenderGeometryRaw(renderer_.get(), font_.get(), &first.pos.x, stride,
                              reinterpret_cast<const SDL_Color*>(&first.col), stride, &first.uv.x,
                              stride, list.VtxBuffer.Size, list.IdxBuffer.Data + command.IdxOffset,
                              static_cast<int>(command.ElemCount), sizeof(ImDrawIdx));
    }
}

}  // namespace rainshot
