"""Figures, their targets, and the table that reports them."""

import math
import os
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Row:
    work: str
    figure: float
    unit: str
    at_least: float = -math.inf
    at_most: float = math.inf
    detail: str = ""

    def line(self) -> str:
        bounds = {"at least": self.at_least, "at most": self.at_most}
        target = ", ".join(f"{words} {bound:g} {self.unit}"
                           for words, bound in bounds.items() if math.isfinite(bound))
        verdict = "met" if self.at_least <= self.figure <= self.at_most else "**missed**"
        cells = [self.work, f"{self.figure:.{1 if self.figure >= 10 else 2}f} {self.unit}",
                 target, verdict if target else "", self.detail]
        return f"| {' | '.join(cells)} |"


def processor() -> str:
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    names = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    return f"{next(names, os.uname().machine)}, {len(os.sched_getaffinity(0))} cores"


def markdown(rows: list[Row]) -> str:
    return "\n".join([
        "| work | figure | target | result | measured |",
        "|---|---|---|---|---|",
        *(row.line() for row in rows),
        "",
        f"CPU: {processor()}. Debian's Cycles has no denoiser, and adaptive sampling is off.",
    ])
