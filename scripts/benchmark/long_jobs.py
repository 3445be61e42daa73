"""Rows on long renders, and on chunks that start far into a shot."""

import shutil
from collections.abc import Iterator

from .measure import Program, Word
from .paths import DEFAULT_SHOT, WORK
from .table import Row

FRAMES_A_MINUTE = 24 * 60
CHUNK_FRAMES = 240
TIMED_FRAMES = 12
FOLDER = WORK / "long"


def render(rainshot: Program, first: int, count: int, size: str,
           *more: Word) -> tuple[float, float, float]:
    """CPU seconds to reach the first frame, CPU seconds for each frame, and peak megabytes."""
    cost = rainshot("render", DEFAULT_SHOT, "--frames", f"{first}-{first + count - 1}",
                    "--set", f"resolution={size}", "--set", "loop=false",
                    "-o", FOLDER / "long.mp4", *more)
    shutil.rmtree(FOLDER)
    catching_up = cost.parts_s["pre-roll"]
    frames = cost.cpu_s - cost.parts_s["start-up"] - cost.parts_s["set-up"] - catching_up
    return catching_up, frames / count, cost.peak_mb


def level(rainshot: Program) -> Iterator[Row]:
    # The second minute, because the pane is still filling in the first.
    _, early_s, early_mb = render(rainshot, 1 + FRAMES_A_MINUTE, FRAMES_A_MINUTE, "480x270")
    _, whole_s, whole_mb = render(rainshot, 1, 10 * FRAMES_A_MINUTE, "480x270")
    yield Row("peak memory of ten minutes at 480x270, over that of their second minute",
              whole_mb / early_mb, "times", at_most=1.1,
              detail=f"{whole_mb:.0f} MB against {early_mb:.0f} MB")
    yield Row("CPU time per frame of those ten minutes, over that of their second minute",
              whole_s / early_s, "times", at_most=1.2,
              detail=f"{1000 * whole_s:.1f} ms against {1000 * early_s:.1f} ms")


def late_chunk(rainshot: Program) -> Iterator[Row]:
    def timed(count: int) -> tuple[float, float, float]:
        return render(rainshot, 1 + 60 * FRAMES_A_MINUTE, count, "3840x2160", "--movies", "store")

    # The first frame also makes the backdrop, and must not be scaled up.
    _, first_s, _ = timed(1)
    catching_up, mean_s, _ = timed(1 + TIMED_FRAMES)
    later_s = ((1 + TIMED_FRAMES) * mean_s - first_s) / TIMED_FRAMES
    rendering = first_s + (CHUNK_FRAMES - 1) * later_s
    yield Row(f"catching up by an hour, over rendering the chunk's {CHUNK_FRAMES} frames at 4K",
              catching_up / rendering, "times", at_most=1,
              detail=f"{catching_up:.1f} s against {rendering:.0f} s of CPU, which is scaled up "
                     f"from {1 + TIMED_FRAMES} frames of a farm's stored pictures")


def long_jobs(rainshot: Program) -> Iterator[Row]:
    yield from level(rainshot)
    yield from late_chunk(rainshot)
