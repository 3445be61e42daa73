#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "viewer.h"

namespace rainshot {

void Viewer::press(const SDL_Keysym& key) {
    if ((key.mod & KMOD_CTRL) != 0) {
        if (key.sym == SDLK_s) save_changes();
        if (key.sym == SDLK_c) copy_flags();
        if (key.sym == SDLK_z) edited_.undo();
        if (key.sym == SDLK_e) save_frame();
        return;
    }
    if (key.sym == SDLK_ESCAPE) quitting_ = true;
    if (key.sym == SDLK_SPACE) request_.playing = !request_.playing;
    if (key.sym == SDLK_LEFT) step(-1);
    if (key.sym == SDLK_RIGHT) step(1);
    if (key.sym == SDLK_UP) go_to_keyframe(1);
    if (key.sym == SDLK_DOWN) go_to_keyframe(-1);
    if (key.sym == SDLK_HOME) request_.frame = shot().frames.front();
    if (key.sym == SDLK_END) request_.frame = shot().frames.back();
    if (key.sym == SDLK_f) canvas_.fit = true;
    if (key.sym == SDLK_1) canvas_.fit = false;
    if (key.sym == SDLK_p) {
        const size_t next = request_.pass ? static_cast<size_t>(*request_.pass) + 1 : 0;
        request_.pass =
            next < pass_names.size() ? std::optional(static_cast<Pass>(next)) : std::nullopt;
    }
    if (shot().scene.present) press_in_scene(key.sym);
}

void Viewer::press_in_scene(SDL_Keycode key) {
    const auto along = [&](SDL_Keycode less, SDL_Keycode more) {
        constexpr double stride = 0.04;
        return (key == more ? stride : 0) - (key == less ? stride : 0);
    };
    const Eigen::Vector3d shift(along(SDLK_a, SDLK_d), along(SDLK_q, SDLK_e),
                                along(SDLK_s, SDLK_w));
    if (!shift.isZero()) move_camera({.shift = shift});

    const auto toggle = [&](std::string_view name, bool on) {
        edited_.change({fmt::format("scene.spheres.{}={}", name, !on)});
    };
    if (key == SDLK_c) toggle("checker", shot().scene.settings.spheres.checker);
    if (key == SDLK_t) toggle("texture", shot().scene.settings.spheres.texture);
    if (key == SDLK_b) toggle("bump", shot().scene.settings.spheres.bump);
}

void Viewer::step(int frames) {
    const FrameList& all = shot().frames;
    const ptrdiff_t index = std::ranges::lower_bound(all, request_.frame) - all.begin() + frames;
    request_.frame = all[std::clamp<ptrdiff_t>(index, 0, std::ssize(all) - 1)];
    if (frames != 0) request_.playing = false;
}

void Viewer::go_to_keyframe(int way) {
    const std::set<double>& keys = edited_.keyframes();
    const auto next =
        way > 0 ? keys.lower_bound(request_.frame + 0.5) : keys.lower_bound(request_.frame - 0.5);
    if (next == (way > 0 ? keys.end() : keys.begin())) return;
    request_.frame = static_cast<int>(std::lround(way > 0 ? *next : *std::prev(next)));
    request_.playing = false;
}

void Viewer::move_camera(const CameraMove& move) {
    const auto changes =
        shot().scene.present
            ? camera_assignments(edited_.parameters(), shot().scene.settings.camera, request_.frame,
                                 move)
            : camera_assignments(edited_.parameters(), shown_frame(), move);
    if (!changes.empty()) edited_.change(changes);
}

void Viewer::save_frame() {
    request_.playing = false;
    send_request();
    std::string name = edited_.open()->file.stem().string();
    if (request_.pass) name += fmt::format(".{}", info_of(*request_.pass).name);
    worker_.save(request_, fmt::format("out/{}.{:04}.png", name, request_.frame));
}

void Viewer::save_changes() {
    try {
        edited_.save();
        notice_ = "Saved " + edited_.open()->file.string();
    } catch (const std::exception& failure) {
        error_ = failure.what();
        notice_ = "Not saved";
    }
}

void Viewer::copy_flags() {
    const std::string flags = edited_.as_flags();
    SDL_SetClipboardText(flags.c_str());
    // They are printed too, because the clipboard may not outlive the window.
    fmt::print("{}\n", flags);
    std::fflush(stdout);
    notice_ = "Copied the flags, and printed them";
}

}  // namespace rainshot
