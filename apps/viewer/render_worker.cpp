#include "render_worker.h"

#include <tbb/task_arena.h>

#include <algorithm>
#include <utility>

#include "io/output/output_layer.h"
#include "job/commands/jobs.h"

namespace rainshot {
namespace {

using namespace std::chrono_literals;
using Stage = Slide::Stage;

/// It makes the pass that is wished for, and writes none of the files that the shot delivers.
Shot shot_for(const ViewRequest& wish) {
    Shot shot = *wish.shot;
    // A scene behind the window is traced more finely for `sharp`, which shows in the picture.
    const bool sharp = std::ranges::count(shot.passes, Pass::sharp) > 0;
    shot.passes.clear();
    if (sharp && wish.pass != Pass::sharp) shot.passes.push_back(Pass::sharp);
    if (wish.pass) shot.passes.push_back(*wish.pass);
    shot.output.pass_files = {};
    return shot;
}

}  // namespace

RenderWorker::RenderWorker(Quality quality, int threads, std::function<void()> announce)
    : quality_(quality), announce_(std::move(announce)), thread_([this, threads] {
          tbb::task_arena(threads).execute([this] {
              reuse_->rewinds = true;
              stats_.emplace();
              while (const auto errand = next_errand()) carry_out(*errand);
              report_ = stats_->json(report_);
              stats_.reset();
          });
      }) {}

RenderWorker::~RenderWorker() {
    if (thread_.joinable()) finish();
}

std::string RenderWorker::finish(std::string more) {
    {
        const std::scoped_lock lock(mutex_);
        finishing_ = true;
        report_ = std::move(more);
    }
    abandon_.request_stop();
    stirred_.notify_all();
    thread_.join();
    return report_;
}

uint64_t RenderWorker::show(ViewRequest wish) {
    std::exchange(abandon_, {}).request_stop();
    const std::scoped_lock lock(mutex_);
    wanted_ = {std::move(wish), ++wishes_, abandon_.get_token()};
    stirred_.notify_all();
    return wishes_;
}

void RenderWorker::save(ViewRequest wish, std::filesystem::path file) {
    const std::scoped_lock lock(mutex_);
    saves_.push_back({.wish = std::move(wish), .file = std::move(file)});
    stirred_.notify_all();
}

RenderWorker::News RenderWorker::take_news() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(news_, {});
}

std::optional<RenderWorker::Task> RenderWorker::next_errand() {
    std::unique_lock lock(mutex_);
    stirred_.wait(lock, [&] { return finishing_ || wanted_ || !saves_.empty(); });
    if (saves_.empty()) return finishing_ ? std::nullopt : std::exchange(wanted_, std::nullopt);
    Task save = std::move(saves_.front());
    saves_.pop_front();
    return save;
}

void RenderWorker::carry_out(const Task& errand) {
    // A slider that is still moving would otherwise wait for every refinement that it starts.
    constexpr auto stillness = 200ms;
    const FrameList frame{errand.wish.frame};
    try {
        if (!errand.file.empty()) {
            write(errand);
        } else {
            run(errand, Stage::draft, frame);
            if (errand.wish.playing) play(errand);
            if (rest_until(Clock::now() + stillness, errand)) run(errand, Stage::settled, frame);
        }
    } catch (const Abandoned&) {
        return;
    } catch (const std::exception& error) {
        reuse_->light = {};  // The fault may have come part of the way through a frame.
        const std::scoped_lock lock(mutex_);
        news_.fault = error.what();
    }
    announce_();
}

void RenderWorker::play(const Task& errand) {
    const FrameList& all = errand.wish.shot->frames;
    FrameList frames(std::ranges::upper_bound(all, errand.wish.frame), all.end());
    last_due_ = Clock::now();
    for (; !errand.stop.stop_requested(); frames = all) {
        if (!frames.empty()) run(errand, Stage::playing, frames);
    }
}

void RenderWorker::run(const Task& errand, Stage stage, FrameList frames) {
    const Shot shot = shot_for(errand.wish);
    const RenderJob job{.frames = std::move(frames),
                        .quality = stage == Stage::settled ? quality_ : Quality::draft,
                        .scale = stage == Stage::settled ? 1 : errand.wish.draft_scale,
                        .reuse = reuse_};
    const OutputLayer output_layer{errand.wish.pass, shot.output, named_view(shot.color)};
    // If a scene's drafts were abandoned, none would be finished while its camera is dragged.
    const bool to_the_end = stage == Stage::draft && shot.scene_alone();
    Progress progress(nullptr, to_the_end ? std::stop_token() : errand.stop);
    render_each(shot, job, *stats_, progress, [&](const Frame& frame) {
        const Layer layer = output_layer.layer(frame).over_black();
        post({errand.number,
              stage,
              frame.number,
              {layer.width(), layer.height()},
              to_rgb8(layer, output_layer.look(frame))},
             errand);
    });
}

void RenderWorker::write(const Task& errand) {
    Shot shot = shot_for(errand.wish);
    RenderJob job{.frames = {errand.wish.frame}, .quality = quality_, .reuse = reuse_};
    if (const auto pass = errand.wish.pass) {
        shot.output.pass_files.at(static_cast<size_t>(*pass)) = errand.file;
    } else {
        job.outputs = {errand.file};
    }
    Progress progress(nullptr);
    render_shot(shot, job, *stats_, progress);
    const std::scoped_lock lock(mutex_);
    news_.saved = errand.file;
}

void RenderWorker::post(Slide slide, const Task& errand) {
    if (slide.stage == Stage::playing) {
        const auto period = std::chrono::duration_cast<Clock::duration>(
            std::chrono::duration<double>(1 / errand.wish.shot->rate.per_second()));
        // No frame is dropped: a little lateness is made up, and more slows the shot down.
        last_due_ = std::max(last_due_ + period, Clock::now() - 2 * period);
        if (!rest_until(last_due_, errand)) return;
    }
    {
        const std::scoped_lock lock(mutex_);
        news_.slide = std::move(slide);
    }
    announce_();
}

bool RenderWorker::rest_until(Clock::time_point time, const Task& errand) {
    std::unique_lock lock(mutex_);
    stirred_.wait_until(lock, errand.stop, time, [] { return false; });
    return !errand.stop.stop_requested();
}

}  // namespace rainshot
