"""Rows that hold our wall time against ffmpeg's."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from . import ffmpeg
from .cases import PRESETS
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


def transcode(job: Job) -> list[Word]:
    """Of the plate, or with no movie plate, of the job's own result."""
    return ffmpeg.encoding(job.inputs()[0] if job.case.background == "movie" else movie_of(job))


def against(jobs: Iterable[Job], peer: str, command: Callable[[Job], list[Word]],
            target: float) -> Iterator[Row]:
    for job in jobs:
        ours, theirs = in_turns(job, lambda: cost_of(*command(job)))
        yield Row(f"wall time of {job.title} over that of {peer}", ours.wall_s / theirs.wall_s,
                  "times", at_most=target,
                  detail=f"{ours.wall_s:.2f} s against {theirs.wall_s:.2f} s for {job.frames} "
                         f"frames; {ours.stages()}")


def encoder(jobs: Jobs) -> Iterator[Row]:
    return against(jobs.each(["window", "no-grain"], [HD, UHD]), "the encoder alone",
                   encoder_alone, 2)


def presets(jobs: Jobs) -> Iterator[Row]:
    return against(jobs.each([*PRESETS, "loop"]), "the encoder alone", encoder_alone, 3)


def moving(jobs: Jobs) -> Iterator[Row]:
    return against(jobs.each(["movie-plate", "focus-pull"]), "ffmpeg transcoding", transcode, 8)


def camera(jobs: Jobs) -> Iterator[Row]:
    for square, oblique in zip(jobs.each(["square"]), jobs.each(["oblique"])):
        slanted, level = in_turns(oblique, square)
        yield Row("wall time of a still camera at 35 degrees over that of a square one",
                  slanted.wall_s / level.wall_s, "times", at_most=1.5,
                  detail=f"{slanted.wall_s:.2f} s against {level.wall_s:.2f} s; {slanted.stages()}")
    yield from against(jobs.each(["orbit", "push-in", "pan"]), "the encoder alone",
                       encoder_alone, 3)


def rooms(jobs: Jobs) -> Iterator[Row]:
    return against(jobs.each(["room", "room-quarter", "room-tracked"]), "the encoder alone",
                   encoder_alone, 5)


def weather(jobs: Jobs) -> Iterator[Row]:
    return against(jobs.each(["storm", "windscreen"]), "the encoder alone", encoder_alone, 5)


def encode(jobs: Jobs) -> Iterator[Row]:
    return against(jobs.each(["encode-png", "encode-exr"]), "ffmpeg on the same frames",
                   lambda job: ffmpeg.encoding_stills(job.stills), 1)
