"""Rows on what a second core gives, and on what is lost without AVX-512."""

import math
import os
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from .against_ffmpeg import encoder_alone
from .builds import has_avx512
from .jobs import HD, Job, Jobs
from .measure import Cost, Program, cost_of, in_turns
from .table import Row

# Runs the first so many frames under a launcher.
Work = Callable[[int, list[str]], Cost]


def obstacles() -> dict[str, str]:
    """The groups that this machine cannot run, and why."""
    found = {}
    if len(os.sched_getaffinity(0)) < 2:
        found["cores"] = "there is only one"
    if not has_avx512():
        found["avx2"] = "this processor has no AVX-512 to compare it with"
    return found


def second_core(title: str, work: Work, frames: int, at_least: float = -math.inf) -> Row:
    """A run of one frame is taken off, and with it start-up, set-up and the pre-roll."""
    first, second, *_ = sorted(os.sched_getaffinity(0))
    one, one_start, two, two_start = in_turns(
        *(partial(work, count, ["taskset", "--cpu-list", cores])
          for cores in (f"{first}", f"{first},{second}") for count in (frames, 1)), patience_s=30)
    one_s, two_s = one.wall_s - one_start.wall_s, two.wall_s - two_start.wall_s
    if min(one_s, two_s) <= 0:
        raise SystemExit(f"{frames} frames are too few to time apart from the first")
    return Row(f"two cores against one, {title}", one_s / two_s, "times", at_least=at_least,
               detail=f"{one_s:.2f} s against {two_s:.2f} s for {frames - 1} frames, with "
                      f"{(two.cpu_s - two_start.cpu_s) / two_s:.2f} cores busy")


def cores(jobs: Jobs) -> Iterator[Row]:
    def render(job: Job, *more: str) -> Work:
        return lambda frames, launcher: job("--frames", f"1-{frames}", *more, launcher=launcher)

    def encode(job: Job) -> Work:
        return lambda frames, launcher: cost_of(*launcher,
                                                *encoder_alone(job, "-frames:v", str(frames)))

    for job in jobs.each(["window"]):
        job()
        encoder_alone(job)  # Decodes the whole movie, before a run of one frame replaces it.
        yield second_core(job.title, render(job), job.frames, at_least=1.85)
        yield second_core("its encoder alone", encode(job), job.frames)
        yield second_core("with a farm's stored pictures in the encoder's place",
                          render(job, "--movies", "store"), job.frames)


def avx2(jobs: Jobs, native: Program) -> Iterator[Row]:
    for job in jobs.each(["window", "preview", "fogged", "movie-plate", "focus-pull", "3d"],
                         frames={HD: 96}):
        narrow, broad = (cost.parts_s["tracing"]
                         for cost in in_turns(job, replace(job, program=native)))
        yield Row(f"CPU in tracing {job.title} with AVX2, over that with AVX-512", narrow / broad,
                  "times", at_most=1.5,
                  detail=f"{narrow:.2f} s against {broad:.2f} s for {job.frames} frames")
