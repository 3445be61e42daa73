"""Runs programs and reports what they cost."""

import json
import shlex
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from statistics import median

from .paths import WORK

MOST_TURNS = 5
STAGES = ("start-up", "set-up", "simulation", "tracing", "writing")

Word = str | Path


@dataclass(frozen=True)
class Cost:
    wall_s: float
    cpu_s: float
    peak_mb: float = 0
    # rainshot's own account: CPU seconds for each of STAGES, and for the pre-roll among them.
    parts_s: dict[str, float] = field(default_factory=dict)

    def stages(self) -> str:
        return "CPU s: " + ", ".join(f"{stage} {self.parts_s[stage]:.1f}" for stage in STAGES)


def run(*command: Word) -> str:
    """Returns the command's output, and shows it only if the command fails."""
    print(f"$ {shlex.join(map(str, command))}", file=sys.stderr)
    result = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    if result.returncode != 0:
        raise SystemExit(f"{result.stdout}{result.stderr}exit status {result.returncode}")
    return result.stdout


def cost_of(*command: Word) -> Cost:
    # A child of this process would inherit its peak memory; a child of GNU time does not.
    report = WORK / "time.txt"
    run("time", "-o", report, "-f", "%e %U %S %M", *command)
    wall, user, system, peak_kb = map(float, report.read_text().split())
    return Cost(wall, user + system, peak_kb / 1024)


@dataclass(frozen=True)
class Program:
    """A build of rainshot. Calling it gives the cost of the whole process."""

    path: Path

    def __call__(self, *arguments: Word, launcher: Sequence[Word] = ()) -> Cost:
        report = WORK / "stats.json"
        cost = cost_of(*launcher, self.path, *arguments, "--stats", report)
        stats = json.loads(report.read_text())
        cpu, loading = stats["cpu_ms"], stats["loading_ms"]
        stages = (loading, cpu["setup"] - loading, cpu["simulate"], cpu["trace"], cpu["write"])
        parts_ms = dict(zip(STAGES, stages)) | {"pre-roll": stats["pre_roll_ms"]}
        return replace(cost, parts_s={part: ms / 1000 for part, ms in parts_ms.items()})


def median_of(costs: Sequence[Cost]) -> Cost:
    return Cost(median(cost.wall_s for cost in costs), median(cost.cpu_s for cost in costs),
                median(cost.peak_mb for cost in costs),
                {part: median(cost.parts_s[part] for cost in costs) for part in costs[0].parts_s})


def in_turns(*contenders: Callable[[], Cost], patience_s: float = 20) -> list[Cost]:
    """The median cost of each. Taking turns spreads any change in the machine's load over all."""
    deadline = time.monotonic() + patience_s
    turns = [[contender() for contender in contenders]]
    while len(turns) < MOST_TURNS and time.monotonic() < deadline:
        turns.append([contender() for contender in contenders])
    return [median_of(costs) for costs in zip(*turns)]
