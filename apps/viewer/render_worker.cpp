#include "render_worker.h"

#include <tbb/task_arena.h>

#include <algorithm>
#include <utility>

#include "io/output/output_layer.h"
#include "job/commands/jobs.h"

namespace rainshot {
namespace {

using namespace std::chrono_literals;

/// The shot makes the requested pass, and writes none of the files that the shot delivers.
OpenShot shot_for(const ViewRequest& request) {
    OpenShot open = *request.open;
    open.shot.passes = request.pass ? std::vector{*request.pass} : std::vector<Pass>();
    open.shot.output.pass_files = {};
    return open;
}

}  // namespace

RenderWorker::RenderWorker(Quality quality, int threads, std::function<void()> notify)
    : quality_(quality), notify_(std::move(notify)), thread_([this, threads] {
          tbb::task_arena(threads).execute([this] {
              reuse_->rewinds = true;
              stats_.emplace();
              while (const auto task = next_task()) execute(*task);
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
    work_arrived_.notify_all();
    thread_.join();
    return report_;
}

uint64_t RenderWorker::show(ViewRequest request) {
    std::exchange(abandon_, {}).request_stop();
    const std::scoped_lock lock(mutex_);
    pending_ = {std::move(request), ++last_request_id_, abandon_.get_token()};
    work_arrived_.notify_all();
    return last_request_id_;
}

void RenderWorker::save(ViewRequest request, std::filesystem::path file) {
    const std::scoped_lock lock(mutex_);
    saves_.push_back({.request = std::move(request), .file = std::move(file)});
    work_arrived_.notify_all();
}

RenderWorker::Updates RenderWorker::take_updates() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(updates_, {});
}

std::optional<RenderWorker::Task> RenderWorker::next_task() {
    std::unique_lock lock(mutex_);
    work_arrived_.wait(lock, [&] { return finishing_ || pending_ || !saves_.empty(); });
    if (saves_.empty()) return finishing_ ? std::nullopt : std::exchange(pending_, std::nullopt);
    Task save = std::move(saves_.front());
    saves_.pop_front();
    return save;
}

void RenderWorker::execute(const Task& task) {
    // A slider that is still moving would otherwise wait for every refinement that it starts.
    constexpr auto debounce = 200ms;
    const FrameList frame{task.request.frame};
    try {
        if (!task.file.empty()) {
            write(task);
        } else {
            run(task, RenderPhase::draft, frame);
            if (task.request.playing) play(task);
            if (sleep_until(Clock::now() + debounce, task)) run(task, RenderPhase::refined, frame);
        }
    } catch (const Abandoned&) {
        return;
    } catch (const std::exception& failure) {
        reuse_->pictures = {};  // The error may have come part of the way through a frame.
        const std::scoped_lock lock(mutex_);
        updates_.error = failure.what();
    }
    notify_();
}

void RenderWorker::play(const Task& task) {
    const FrameList& all = task.request.open->shot.frames;
    FrameList frames(std::ranges::upper_bound(all, task.request.frame), all.end());
    last_due_ = Clock::now();
    for (; !task.stop.stop_requested(); frames = all) {
        if (!frames.empty()) run(task, RenderPhase::playing, frames);
    }
}

void RenderWorker::run(const Task& task, RenderPhase phase, FrameList frames) {
    const OpenShot open = shot_for(task.request);
    const Shot& shot = open.shot;
    const RenderJob job{.frames = std::move(frames),
                        .quality = phase == RenderPhase::refined ? quality_ : Quality::draft,
                        .scale = phase == RenderPhase::refined ? 1 : task.request.draft_scale,
                        .reuse = reuse_};
    const OutputLayer output_layer{task.request.pass, shot.output, named_view(shot.color)};
    // If a scene's drafts were abandoned, none would be finished while its camera is dragged.
    const bool uninterruptible = phase == RenderPhase::draft && shot.scene_alone();
    Progress progress(nullptr, uninterruptible ? std::stop_token() : task.stop);
    render_each(open, job, *stats_, progress, [&](const Frame& frame) {
        const RgbaView layer = output_layer.rgba(frame).over_black();
        post({task.request_id,
              phase,
              frame.number,
              {layer.width(), layer.height()},
              to_rgb8(layer, output_layer.display_transform(frame))},
             task);
    });
}

void RenderWorker::write(const Task& task) {
    OpenShot open = shot_for(task.request);
    RenderJob job{.frames = {task.request.frame}, .quality = quality_, .reuse = reuse_};
    if (const auto pass = task.request.pass) {
        open.shot.output.pass_files.at(static_cast<size_t>(*pass)) = task.file;
    } else {
        job.outputs = {task.file};
    }
    Progress progress(nullptr);
    render_shot(open, job, *stats_, progress);
    const std::scoped_lock lock(mutex_);
    updates_.saved = task.file;
}

void RenderWorker::post(ScreenImage image, const Task& task) {
    if (image.phase == RenderPhase::playing) {
        const auto period = std::chrono::duration_cast<Clock::duration>(
            std::chrono::duration<double>(1 / task.request.open->shot.rate.per_second()));
        // No frame is dropped: a little lateness is made up, and more slows the shot down.
        last_due_ = std::max(last_due_ + period, Clock::now() - 2 * period);
        if (!sleep_until(last_due_, task)) return;
    }
    {
        const std::scoped_lock lock(mutex_);
        updates_.image = std::move(image);
    }
    notify_();
}

bool RenderWorker::sleep_until(Clock::time_point time, const Task& task) {
    std::unique_lock lock(mutex_);
    work_arrived_.wait_until(lock, task.stop, time, [] { return false; });
    return !task.stop.stop_requested();
}

}  // namespace rainshot
