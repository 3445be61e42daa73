"""Rows on the main job: the default shot, rendered to a movie."""

from collections.abc import Iterator
from statistics import median

from .measure import REPEATS, Word, cost_of, rainshot, run
from .paths import DEFAULT_SHOT, WORK
from .table import Row

MOVIE = WORK / "window.mp4"
RENDER: tuple[Word, ...] = ("render", DEFAULT_SHOT, "-o", MOVIE)
FFMPEG = ("ffmpeg", "-v", "error", "-y")
X264: tuple[Word, ...] = ("-c:v", "libx264", "-preset", "veryfast", "-crf", "18",
                          WORK / "ffmpeg.mp4")


def over_encoder(work: str, target: float, *settings: str, repeats: int = 1) -> Row:
    """The default shot with these settings, against libx264 alone on the frames that it gives."""
    render: tuple[Word, ...] = (*RENDER, *(f"--set={setting}" for setting in settings))
    decoded = MOVIE.with_suffix(".y4m")
    turns = []
    # Taking turns spreads any change in the machine's load over both.
    for turn in range(repeats):
        cost, stats = rainshot(*render)
        if turn == 0:
            run(*FFMPEG, "-i", MOVIE, decoded)
        turns.append((cost, cost_of(*FFMPEG, "-i", decoded, *X264)))
    decoded.unlink()
    ours, theirs = (median(cost.wall_s for cost in costs) for costs in zip(*turns))
    stages = ", ".join(f"{stage} {ms / 1000:.1f}" for stage, ms in stats["cpu_ms"].items())
    return Row(f"wall time of {work} over that of libx264 alone", ours / theirs, "times",
               at_most=target, detail=f"{ours:.1f} s against {theirs:.1f} s; CPU s: {stages}")


def encoder() -> Iterator[Row]:
    yield over_encoder("`render shots/window.yaml`", 2, repeats=REPEATS)
    yield over_encoder("the same at 4K", 2, "resolution=[3840, 2160]")


def presets() -> Iterator[Row]:
    yield over_encoder("the loop", 3, "loop=true")
    for preset in ("drizzle", "downpour", "fogged", "train", "skylight"):
        yield over_encoder(f"`{preset}`", 3, f"preset={preset}")


def memory() -> Iterator[Row]:
    for frames in (240, 2400):
        cost, _ = rainshot(*RENDER, "--set", f"frames=1-{frames}")
        yield Row(f"peak memory for {frames} frames", cost.peak_mb, "MB", at_most=1000,
                  detail=f"in {cost.wall_s:.0f} s")
