#include "viewer.h"

#include <fmt/format.h>

#include <algorithm>

namespace rainshot {

Viewer::Viewer(EditedShot edited, Quality quality, int threads)
    : edited_(std::move(edited)),
      quality_(quality),
      window_(1280 + panel_width, 720 + bar_height),
      worker_(quality, threads, AppWindow::wake),
      request_{.frame = shot().frames.front()} {}

std::string Viewer::run() {
    // Dear ImGui takes a few redraws to come to rest after an input.
    constexpr int redraws_after_input = 3;
    for (int redraws_due = redraws_after_input; !quitting_;) {
        AppWindow::take_events([&](const SDL_Event& event) {
            redraws_due = redraws_after_input;
            handle(event);
        });
        if (AppWindow::take_wakeup()) redraws_due = std::max(redraws_due, 1);
        const auto began = Timings::Clock::now();
        if (edited_.reload_if_written()) redraws_due = redraws_after_input;
        if (canvas_.markers_are_stale()) redraws_due = std::max(redraws_due, 1);
        if (redraws_due == 0 && !ImGui::IsAnyItemActive()) continue;
        redraws_due = std::max(redraws_due - 1, 0);

        const bool answered = take_updates();
        AppWindow::begin_drawing();
        draw();
        const bool changed = sent_.open && sent_.open != edited_.open();
        send_request();
        window_.finish_drawing(canvas_.place());
        if (answered) timings_.shown(phase_ == RenderPhase::playing);
        if (changed) timings_.changed(began);
        window_.set_title(
            fmt::format("{}{} - frame {} - {} - rainshot", edited_.open()->file.filename().string(),
                        edited_.changes().empty() ? "" : "*", request_.frame, state()));
    }
    if (!edited_.changes().empty())
        fmt::print("Your changes were not saved. As flags, they are: {}\n", edited_.as_flags());
    return worker_.finish(timings_.json());
}

void Viewer::handle(const SDL_Event& event) {
    if (event.type == SDL_QUIT) quitting_ = true;
    if (event.type == SDL_KEYDOWN && !ImGui::GetIO().WantTextInput) press(event.key.keysym);
}

bool Viewer::take_updates() {
    const RenderWorker::Updates updates = worker_.take_updates();
    if (!updates.saved.empty()) notice_ = "Wrote " + updates.saved.string();
    if (!updates.error.empty()) error_ = updates.error;
    if (!updates.image) return false;
    // An outdated image is shown too, or the picture would freeze while a slider is dragged.
    window_.set_picture(updates.image->rgb, updates.image->size);
    if (updates.image->request_id != request_id_) return false;
    phase_ = updates.image->phase;
    if (request_.frame == sent_.frame) request_.frame = sent_.frame = updates.image->frame;
    return true;
}

void Viewer::send_request() {
    request_.open = edited_.open();
    step(0);
    request_.playing = request_.playing && shot().frames.size() > 1;
    if (shot().scene_alone()) request_.pass.reset();
    request_.draft_scale = std::min(canvas_.scale(), 1.0);
    if (request_ == sent_) return;
    sent_ = request_;
    request_id_ = worker_.show(request_);
    phase_.reset();
    error_.clear();
}

std::string_view Viewer::state() const {
    if (!error().empty()) return "error";
    if (!phase_) return "working";
    if (request_.playing) return "playing";
    return quality_names.at(
        static_cast<size_t>(phase_ == RenderPhase::refined ? quality_ : Quality::draft));
}

}  // namespace rainshot
