"""Rows on what the water costs to simulate."""

import math
from collections.abc import Iterator
from statistics import median

from .measure import REPEATS, rainshot
from .movie import RENDER
from .paths import DEFAULT_SHOT, WORK
from .table import Row

# What the default shot's camera sees, and the margin.
USUAL_PANE_MM = (253, 156)


def simulation_s(times_the_area: float) -> float:
    size = [side * math.sqrt(times_the_area) for side in USUAL_PANE_MM]
    # A drop table needs no tracing.
    _, stats = rainshot("preview", DEFAULT_SHOT, "--frame", "240", "--set", f"pane.size_mm={size}",
                        "-o", WORK / "drops.csv")
    return float(stats["cpu_ms"]["simulate"]) / 1000


def simulation() -> Iterator[Row]:
    cost, stats = rainshot(*RENDER)
    pre_roll = stats["pre_roll_ms"] / 1000
    yield Row("pre-roll as a share of the default render", 100 * pre_roll / cost.wall_s, "%",
              at_most=25, detail=f"{pre_roll:.2f} s of {cost.wall_s:.1f} s")

    turns = [(simulation_s(1), simulation_s(10)) for _ in range(REPEATS)]
    usual, large = (median(times) for times in zip(*turns))
    yield Row("simulating ten times the usual pane area", large / usual, "times", at_most=11,
              detail=f"{large:.2f} s against {usual:.2f} s of CPU")
