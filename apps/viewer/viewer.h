#pragma once

#include "canvas.h"
#include "edited_shot.h"
#include "gestures.h"
#include "render_worker.h"
#include "timings.h"
#include "window.h"

namespace rainshot {

/// Joins the window, the shot and the render worker.
class Viewer {
public:
    Viewer(EditedShot edited, Quality quality, int threads);

    /// Runs until the user quits, and returns the report for `--stats`.
    std::string run();

private:
    static constexpr int panel_width = 340;
    static constexpr int bar_height = 66;

    // viewer.cpp
    void handle(const SDL_Event& event);
    bool take_updates();
    void send_request();
    std::string_view state() const;
    const std::string& error() const { return edited_.error().empty() ? error_ : edited_.error(); }
    const Shot& shot() const { return edited_.open()->shot; }
    int shown_frame() const { return shot().frame_shown_as(request_.frame); }

    // actions.cpp
    void press(const SDL_Keysym& key);
    void press_in_scene(SDL_Keycode key);
    void step(int frames);
    void go_to_keyframe(int way);
    void move_camera(const CameraMove& move);
    void save_frame();
    void save_changes();
    void copy_flags();

    // layout.cpp
    void draw();
    void draw_picture();
    void draw_bar();
    void draw_timeline();
    void draw_panel();

    EditedShot edited_;
    Quality quality_;
    AppWindow window_;
    RenderWorker worker_;
    Canvas canvas_;
    Timings timings_;

    ViewRequest request_;
    ViewRequest sent_;
    uint64_t request_id_ = 0;
    std::optional<RenderPhase> phase_;  ///< It is empty until a picture answers `sent_`.
    std::string error_;
    std::string notice_;
    std::string search_;
    bool quitting_ = false;
};

}  // namespace rainshot
