#include "viewer.h"

#include <fmt/format.h>

#include <algorithm>

namespace rainshot {

Viewer::Viewer(EditedShot edited, Quality quality, int threads)
    : edited_(std::move(edited)),
      quality_(quality),
      window_(1280 + panel_width, 720 + bar_height),
      projector_(quality, threads, Window::wake),
      wish_{.frame = shot().frames.front()} {}

std::string Viewer::run() {
    // Dear ImGui takes a few drawings to come to rest after an input.
    constexpr int drawings_after_input = 3;
    for (int drawings_due = drawings_after_input; !quitting_;) {
        Window::take_events([&](const SDL_Event& event) {
            drawings_due = drawings_after_input;
            handle(event);
        });
        if (Window::take_waking()) drawings_due = std::max(drawings_due, 1);
        const auto began = Timings::Clock::now();
        if (edited_.follow_files()) drawings_due = drawings_after_input;
        if (drawings_due == 0 && !ImGui::IsAnyItemActive()) continue;
        drawings_due = std::max(drawings_due - 1, 0);

        const bool answered = take_news();
        Window::begin_drawing();
        draw();
        const bool changed = sent_.shot && sent_.shot != edited_.shot();
        send_wish();
        window_.finish_drawing(canvas_.place());
        if (answered) timings_.shown(stage_ == Slide::Stage::playing);
        if (changed) timings_.changed(began);
        window_.set_title(fmt::format("{}{} - frame {} - {} - rainshot",
                                      shot().file.filename().string(),
                                      edited_.changes().empty() ? "" : "*", wish_.frame, state()));
    }
    return projector_.finish(timings_.json());
}

void Viewer::handle(const SDL_Event& event) {
    if (event.type == SDL_QUIT) quitting_ = true;
    if (event.type == SDL_KEYDOWN && !ImGui::GetIO().WantTextInput) press(event.key.keysym);
}

bool Viewer::take_news() {
    const RenderWorker::News news = projector_.take_news();
    if (!news.saved.empty()) notice_ = "Wrote " + news.saved.string();
    if (!news.fault.empty()) fault_ = news.fault;
    if (!news.slide) return false;
    // Even one that is out of date, or nothing would move while a slider does.
    window_.set_picture(news.slide->rgb, news.slide->size);
    if (news.slide->wish_number != wish_number_) return false;
    stage_ = news.slide->stage;
    if (wish_.frame == sent_.frame) wish_.frame = sent_.frame = news.slide->frame;
    return true;
}

void Viewer::send_wish() {
    wish_.shot = edited_.shot();
    step(0);
    wish_.playing = wish_.playing && shot().frames.size() > 1;
    if (shot().scene_alone()) wish_.pass.reset();
    wish_.draft_scale = std::min(canvas_.scale(), 1.0);
    if (wish_ == sent_) return;
    sent_ = wish_;
    wish_number_ = projector_.show(wish_);
    stage_.reset();
    fault_.clear();
}

std::string_view Viewer::state() const {
    if (!fault().empty()) return "error";
    if (!stage_) return "working";
    if (wish_.playing) return "playing";
    return quality_names.at(
        static_cast<size_t>(stage_ == Slide::Stage::settled ? quality_ : Quality::draft));
}

}  // namespace rainshot
