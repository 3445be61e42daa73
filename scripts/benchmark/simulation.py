"""Rows on what the water costs to simulate."""

import math
from collections.abc import Iterator

from .measure import Cost, Program, in_turns
from .paths import DEFAULT_SHOT, WORK
from .table import Row

# What the default shot's camera sees, and the margin.
USUAL_PANE_MM = (253, 156)


def simulation(rainshot: Program) -> Iterator[Row]:
    def simulate(times_the_area: float) -> Cost:
        size = [side * math.sqrt(times_the_area) for side in USUAL_PANE_MM]
        # A drop table needs no tracing.
        return rainshot("preview", DEFAULT_SHOT, "--frame", "240", "--set", f"pane.size_mm={size}",
                        "-o", WORK / "drops.csv")

    cost = rainshot("render", DEFAULT_SHOT, "-o", WORK / "window.mp4")
    pre_roll = cost.parts_s["pre-roll"]
    yield Row("pre-roll as a share of the default render", 100 * pre_roll / cost.wall_s, "%",
              at_most=25, detail=f"{pre_roll:.2f} s of {cost.wall_s:.1f} s")

    usual, large = (cost.parts_s["simulation"]
                    for cost in in_turns(lambda: simulate(1), lambda: simulate(10)))
    yield Row("simulating ten times the usual pane area", large / usual, "times", at_most=11,
              detail=f"{large:.2f} s against {usual:.2f} s of CPU")
