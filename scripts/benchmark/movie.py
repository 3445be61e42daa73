"""Rows on the main job: the default shot, rendered to a movie."""

from collections.abc import Iterator
from statistics import median

from .measure import REPEATS, cost_of, rainshot, run
from .paths import DEFAULT_SHOT, WORK
from .table import Row

MOVIE = WORK / "window.mp4"
RENDER = ("render", DEFAULT_SHOT, "-o", MOVIE)
FFMPEG = ("ffmpeg", "-v", "error", "-y")


def encoder() -> Iterator[Row]:
    decoded = MOVIE.with_suffix(".y4m")
    rainshot(*RENDER)
    run(*FFMPEG, "-i", MOVIE, decoded)
    # Taking turns spreads any change in the machine's load over both.
    turns = [(rainshot(*RENDER)[0],
              cost_of(*FFMPEG, "-i", decoded, "-c:v", "libx264", "-preset", "veryfast",
                      "-crf", "18", WORK / "ffmpeg.mp4")) for _ in range(REPEATS)]
    decoded.unlink()
    ours, theirs = (median(cost.wall_s for cost in costs) for costs in zip(*turns))
    yield Row("wall time of `render shots/window.yaml` over that of libx264 alone", ours / theirs,
              "times", at_most=4, detail=f"{ours:.1f} s against {theirs:.1f} s")


def memory() -> Iterator[Row]:
    for frames in (240, 2400):
        cost, _ = rainshot(*RENDER, "--set", f"frames=1-{frames}")
        yield Row(f"peak memory for {frames} frames", cost.peak_mb, "MB", at_most=1000,
                  detail=f"in {cost.wall_s:.0f} s")
