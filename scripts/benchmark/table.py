"""Figures, their targets, and the table that reports them."""

import math
import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path


def line_of(*cells: str) -> str:
    return f"| {' | '.join(cells)} |"


def table_of(headings: Sequence[str], lines: Iterable[str]) -> str:
    return "\n".join([line_of(*headings), "|---" * len(headings) + "|", *lines])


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
        figure = f"{self.figure:.{1 if self.figure >= 10 else 2}f} {self.unit}"
        return line_of(self.work, figure, target, verdict if target else "", self.detail)


def processor() -> str:
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    names = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    return f"{next(names, os.uname().machine)}, {len(os.sched_getaffinity(0))} cores"


def markdown(rows: list[Row]) -> str:
    return table_of(("work", "figure", "target", "result", "measured"), map(Row.line, rows))
