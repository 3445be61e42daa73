"""Measure rainshot beside Cycles, POV-Ray and ffmpeg, and print a Markdown table of the figures."""

import argparse
import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from . import against_cycles, long_jobs, movie, scenes, simulation, viewer
from .judged_shots import GeneratedShots, JudgedShots, SuppliedShots
from .paths import ROOT, WORK
from .table import Row, markdown


def main() -> None:
    groups: dict[str, Callable[[], Iterator[Row]]] = {
        "accuracy": lambda: against_cycles.accuracy(shots),
        "cpu": lambda: against_cycles.cpu(shots),
        "encoder": movie.encoder,
        "long": long_jobs.long_jobs,
        "memory": movie.memory,
        "presets": movie.presets,
        "simulation": simulation.simulation,
        "viewer": viewer.viewer,
        "scenes": lambda: scenes.scenes(arguments.scenes),
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*", metavar="GROUP",
                        help=f"any of {', '.join(groups)} (default: all)")
    parser.add_argument("--shots", type=Path, metavar="FOLDER",
                        help="close, defocused and hd as NAME.yaml, with Cycles' NAME.exr "
                             "(default: generate them; their references take about an hour of "
                             "CPU, once)")
    parser.add_argument("--scenes", type=Path, metavar="FOLDER",
                        help="MiniRT's scenes as minirt/NAME.rt and the course's as "
                             "course/NAME.json (default: leave those rows out)")
    arguments = parser.parse_args()
    for name in set(arguments.groups) - set(groups):
        parser.error(f'unknown group "{name}"; choose from {", ".join(groups)}')
    if arguments.shots and not arguments.shots.is_dir():
        parser.error(f"{arguments.shots} is not a folder")
    shots: JudgedShots = GeneratedShots()
    if arguments.shots:
        shots = SuppliedShots(arguments.shots)

    subprocess.run([ROOT / "scripts" / "build"], stdout=sys.stderr, check=True)
    WORK.mkdir(parents=True, exist_ok=True)
    rows = []
    for name in arguments.groups or groups:
        for row in groups[name]():
            print(row.line(), file=sys.stderr)
            rows.append(row)
    print(markdown(rows))
