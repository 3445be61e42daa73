"""Rows on ten times the work, on a part of it, and on memory."""

from collections.abc import Iterator
from dataclasses import replace

from .jobs import HD, UHD, Job, Jobs
from .measure import in_turns
from .table import Row

# Each puts about ten times the default shot's drops on the pane.
MORE_DROPS = {
    "seen from further away": ("--set=camera.distance_mm=1080",),
    "as fine spray": ("--set=rain.spray=20", "--set=rain.splash=3",
                      "--set=rain.humidity_percent=99",
                      "--set=drops.micro_per_cm2=200", "--set=drops.micro_radius_mm=0.065"),
}


def drops_in(job: Job, *more: str) -> int:
    table = job.folder / "drops.csv"
    job.program("preview", *job.shot(), *more, "-o", table)
    return len(table.read_text().splitlines()) - 1


def more_drops(job: Job) -> Iterator[Row]:
    for way, settings in MORE_DROPS.items():
        usual, many = in_turns(job, lambda: job(*settings))
        drops = drops_in(job, *settings) / drops_in(job)
        yield Row(f"wall time of {job.title} with {drops:.1f} times the drops, {way}",
                  many.wall_s / usual.wall_s, "times", at_most=round(1.1 * min(drops, 10), 1),
                  detail=f"{many.wall_s:.1f} s against {usual.wall_s:.1f} s; {many.stages()}")


def more_frames(job: Job, longer: Job) -> Iterator[Row]:
    usual, long = in_turns(job, longer)
    work = f"{job.title} with ten times the frames"
    yield Row(f"wall time of {work}", long.wall_s / usual.wall_s, "times", at_most=11,
              detail=f"{long.wall_s:.1f} s against {usual.wall_s:.1f} s for {job.frames}")
    yield Row(f"peak memory of {work}", long.peak_mb / usual.peak_mb, "times", at_most=1.1,
              detail=f"{long.peak_mb:.0f} MB against {usual.peak_mb:.0f} MB")


def wider_pane(job: Job) -> Row:
    width, height = map(int, job.size.split("x"))
    # A strip a tenth as wide, at the same scale, since the whole must stay within the limits.
    narrow = (f"--set=resolution={width // 10}x{height}", "--set=camera.sensor_width_mm=3.6")
    strip, whole = in_turns(lambda: job(*narrow), job)
    return Row(f"wall time of {job.title} over that of a tenth of its width",
               whole.wall_s / strip.wall_s, "times", at_most=11,
               detail=f"{whole.wall_s:.1f} s against {strip.wall_s:.1f} s")


def crop(jobs: Jobs) -> Iterator[Row]:
    for job in jobs.each(["preview"], [HD, UHD]):
        width, height = map(int, job.size.split("x"))
        region = f"--crop={width // 4},{height // 4},{width // 2},{height // 2}"
        part, whole = in_turns(lambda: job(region), job)
        ours, theirs = part.parts_s["tracing"], whole.parts_s["tracing"]
        yield Row(f"CPU in tracing a quarter of {job.title} over that for all of it", ours / theirs,
                  "times", at_most=0.25, detail=f"{ours:.2f} s against {theirs:.2f} s; the whole "
                  f"process takes {part.wall_s:.2f} s against {whole.wall_s:.2f} s")


def scale(jobs: Jobs) -> Iterator[Row]:
    for job in jobs.each(["window"]):
        yield from more_drops(job)
        yield wider_pane(job)
        # A job of its own, since a plate or a sequence must be that long too.
        for longer in replace(jobs, cases=[job.name], sizes=[job.size],
                              frames=10 * job.frames).each([]):
            yield from more_frames(job, longer)


def memory(jobs: Jobs) -> Iterator[Row]:
    for job in jobs.each(["window", "steady-loop", "movie-plate", "focus-pull"], [UHD]):
        cost = job()
        yield Row(f"peak memory of {job.title}", cost.peak_mb, "MB", at_most=2000,
                  detail=f"{job.frames} frames in {cost.wall_s:.0f} s")
