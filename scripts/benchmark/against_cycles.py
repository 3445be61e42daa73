"""Rows that hold frozen drops against Cycles: how alike the pictures are, and at what cost."""

from collections.abc import Iterator

from . import cycles
from .judged_shots import JudgedShots
from .measure import Program, in_turns
from .paths import WORK
from .score import psnr
from .table import Row

LEAST_DB = {("final", "close"): 32, ("final", "hd"): 32, ("final", "defocused"): 30,
            ("final", "oblique"): 30, ("final", "macro"): 30,
            ("reference", "close"): 38, ("reference", "defocused"): 34,
            ("reference", "oblique"): 34, ("reference", "macro"): 34}
TIMED_SAMPLES = 128


def accuracy(rainshot: Program, shots: JudgedShots) -> Iterator[Row]:
    for (quality, name), least in LEAST_DB.items():
        picture = WORK / f"{name}.{quality}.exr"
        cost = rainshot("preview", shots.shot(name), "--quality", quality, "-o", picture)
        yield Row(f"`{quality}` against Cycles on `{name}`", psnr(picture, shots.reference(name)),
                  "dB", at_least=least, detail=f"{cost.cpu_s:.2f} s of CPU")


def cpu(rainshot: Program, shots: JudgedShots) -> Iterator[Row]:
    shot = shots.shot("hd")
    theirs = cycles.render(shot, WORK / "hd.cycles.exr", TIMED_SAMPLES)
    [cost] = in_turns(lambda: rainshot("preview", shot, "-o", WORK / "hd.png"))
    for work, ours, target in [("tracing `hd`", cost.parts_s["tracing"], 1000),
                               ("`preview` of `hd`, whole process", cost.cpu_s, 500)]:
        yield Row(f"CPU of Cycles at {TIMED_SAMPLES} samples over that of {work}", theirs / ours,
                  "times", at_least=target, detail=f"{theirs:.0f} s against {ours:.3f} s")
