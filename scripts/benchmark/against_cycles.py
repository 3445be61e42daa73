"""Rows that hold frozen drops against Cycles: how alike the pictures are, and at what cost."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from . import cycles
from .denoiser import denoise
from .judged_shots import JudgedShots
from .measure import Program, in_turns
from .paths import WORK
from .score import psnr
from .table import Row

LEAST_DB = {("final", "close"): 32, ("final", "hd"): 32, ("final", "defocused"): 30,
            ("final", "oblique"): 30, ("final", "macro"): 30,
            ("reference", "close"): 38, ("reference", "defocused"): 34,
            ("reference", "oblique"): 34, ("reference", "macro"): 34}
TIMED_SAMPLES = (32, 64, 128, 256)


def accuracy(rainshot: Program, shots: JudgedShots) -> Iterator[Row]:
    for (quality, name), least in LEAST_DB.items():
        picture = WORK / f"{name}.{quality}.exr"
        cost = rainshot("preview", shots.shot(name), "--quality", quality, "-o", picture)
        yield Row(f"`{quality}` against Cycles on `{name}`", psnr(picture, shots.reference(name)),
                  "dB", at_least=least, detail=f"{cost.cpu_s:.2f} s of CPU")


@dataclass(frozen=True)
class Attempt:
    samples: int
    db: float
    cpu_s: float


def attempts_round(db: float, shots: JudgedShots) -> list[Attempt]:
    """Denoised renders of `hd`, with more and more samples until one scores `db`."""
    picture, attempts = WORK / "hd.cycles.exr", []
    for samples in TIMED_SAMPLES:
        cpu_s = cycles.render(shots.shot("hd"), picture, samples) + denoise(picture)
        attempts.append(Attempt(samples, psnr(picture, shots.reference("hd")), cpu_s))
        if attempts[-1].db >= db:
            break
    if not attempts[0].db <= db <= attempts[-1].db:
        raise SystemExit(f"our {db:.1f} dB lies outside the scores of Cycles: {attempts}")
    return attempts


def cpu(rainshot: Program, shots: JudgedShots) -> Iterator[Row]:
    shot = shots.shot("hd")
    rainshot("preview", shot, "-o", WORK / "hd.exr")
    db = psnr(WORK / "hd.exr", shots.reference("hd"))
    attempts = attempts_round(db, shots)
    theirs = math.exp(np.interp(db, [each.db for each in attempts],
                                [math.log(each.cpu_s) for each in attempts]))
    tried = "; ".join(f"{each.samples} samples: {each.db:.1f} dB in {each.cpu_s:.0f} s"
                      for each in attempts)
    [cost] = in_turns(lambda: rainshot("preview", shot, "-o", WORK / "hd.png"))
    for work, ours, target in [("tracing `hd`", cost.parts_s["tracing"], 1500),
                               ("`preview` of `hd`, whole process", cost.cpu_s, 600)]:
        yield Row(f"CPU of denoised Cycles at our {db:.1f} dB over that of {work}", theirs / ours,
                  "times", at_least=target,
                  detail=f"{theirs:.0f} s against {ours:.3f} s ({tried})")
