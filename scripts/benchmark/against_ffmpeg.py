"""Rows that hold our wall time against ffmpeg's."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from . import ffmpeg
from .cases import F_STOPS, PRESETS
from .jobs import HD, UHD, Job, Jobs
from .measure import Word, cost_of, in_turns
from .table import Row


def movie_of(job: Job) -> Path:
    if not job.movie:
        raise SystemExit(f"{job.name} makes no movie for ffmpeg to match")
    return job.movie


def encoder_alone(job: Job, *options: str) -> list[Word]:
    raw = ffmpeg.raw_frames(movie_of(job), job.case.codec)
    return ffmpeg.encoding(raw, job.case.codec, *options)


def against(jobs: Iterable[Job], peer: str, command: Callable[[Job], list[Word]],
            target: float) -> Iterator[Row]:
    for job in jobs:
        ours, theirs = in_turns(job, lambda: cost_of(*command(job)))
        yield Row(f"wall time of {job.title} over that of {peer}", ours.wall_s / theirs.wall_s,
                  "times", at_most=target,
                  detail=f"{ours.wall_s:.2f} s against {theirs.wall_s:.2f} s for {job.frames} "
                         f"frames; {ours.stages()}")


def against_encoder(jobs: Iterable[Job], target: float) -> Iterator[Row]:
    return against(jobs, "the encoder alone", encoder_alone, target)


def encoder(jobs: Jobs) -> Iterator[Row]:
    return against_encoder(jobs.each(["window", "grain"], [HD, UHD]), 2)


def presets(jobs: Jobs) -> Iterator[Row]:
    return against_encoder(jobs.each([*PRESETS, *(f"{name}-loop" for name in PRESETS)]), 3)


def footage(jobs: Jobs) -> Iterator[Row]:
    return against_encoder(jobs.each(list(F_STOPS)), 5)


def camera(jobs: Jobs) -> Iterator[Row]:
    for square, oblique in zip(jobs.each(["square"]), jobs.each(["oblique"])):
        slanted, level = in_turns(oblique, square)
        yield Row("wall time of a still camera at 35 degrees over that of a square one",
                  slanted.wall_s / level.wall_s, "times", at_most=1.5,
                  detail=f"{slanted.wall_s:.2f} s against {level.wall_s:.2f} s; {slanted.stages()}")
    yield from against_encoder(jobs.each(["orbit", "push-in", "pan", "focus-pull"]), 3)


def rooms(jobs: Jobs) -> Iterator[Row]:
    return against_encoder(jobs.each(["room", "room-quarter", "room-tracked"]), 5)


def weather(jobs: Jobs) -> Iterator[Row]:
    return against_encoder(jobs.each(["storm", "windscreen"]), 5)


def encode(jobs: Jobs) -> Iterator[Row]:
    return against(jobs.each(["encode-png", "encode-exr"]), "ffmpeg on the same frames",
                   lambda job: ffmpeg.encoding_stills(job.stills), 1)
