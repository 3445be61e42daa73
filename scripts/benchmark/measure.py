"""Runs programs and reports what they cost."""

import json
import shlex
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .paths import RAINSHOT, WORK

# Short timings are the median of this many runs.
REPEATS = 3

Word = str | Path


@dataclass(frozen=True)
class Cost:
    wall_s: float
    cpu_s: float
    peak_mb: float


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


def rainshot(*arguments: Word) -> tuple[Cost, dict[str, Any]]:
    """The cost of the whole process, and its own account of it from --stats."""
    stats = WORK / "stats.json"
    cost = cost_of(RAINSHOT, *arguments, "--stats", stats)
    return cost, json.loads(stats.read_text())
