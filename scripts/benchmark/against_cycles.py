"""Rows that hold frozen drops against Cycles: how alike the pictures are, and at what cost."""

from collections.abc import Iterator
from statistics import median

from . import cycles
from .judged_shots import JudgedShots
from .measure import REPEATS, rainshot
from .moving import cpu_per_frame, plate_shot, pull_shot
from .paths import WORK
from .score import psnr
from .table import Row

LEAST_DB = {("final", "close"): 30, ("final", "hd"): 30, ("final", "defocused"): 30,
            ("reference", "close"): 38, ("reference", "defocused"): 34}
TIMED_SAMPLES = 64


def accuracy(shots: JudgedShots) -> Iterator[Row]:
    for (quality, name), least in LEAST_DB.items():
        picture = WORK / f"{name}.{quality}.exr"
        cost, _ = rainshot("preview", shots.shot(name), "--quality", quality, "-o", picture)
        yield Row(f"`{quality}` against Cycles on `{name}`", psnr(picture, shots.reference(name)),
                  "dB", at_least=least, detail=f"{cost.cpu_s:.2f} s of CPU")


def cpu(shots: JudgedShots) -> Iterator[Row]:
    shot = shots.shot("hd")
    theirs = cycles.render(shot, WORK / "hd.cycles.exr", TIMED_SAMPLES)
    runs = [rainshot("preview", shot, "-o", WORK / "hd.png") for _ in range(REPEATS)]
    whole = median(cost.cpu_s for cost, _ in runs)
    trace = median(stats["cpu_ms"]["trace"] / 1000 for _, stats in runs)
    for work, ours, target in [("`preview` of `hd`, whole process", whole, 100),
                               ("tracing `hd`", trace, 500),
                               ("a frame over a 1080p movie", cpu_per_frame(plate_shot()), 300),
                               ("a frame of a focus pull", cpu_per_frame(pull_shot()), 300)]:
        yield Row(f"CPU of Cycles at {TIMED_SAMPLES} samples over that of {work}", theirs / ours,
                  "times", at_least=target, detail=f"{theirs:.0f} s against {ours:.2f} s")
