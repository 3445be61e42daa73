"""Measure rainshot beside Cycles, POV-Ray and ffmpeg, and print Markdown tables of the figures."""

import argparse
import re
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from . import (against_cycles, against_ffmpeg, builds, denoiser, long_jobs, processors, samples,
               scale, scenes, simulation, viewer, wide)
from .cases import CASES
from .jobs import Jobs
from .judged_shots import GeneratedShots, JudgedShots, SuppliedShots
from .measure import MOST_TURNS, Program
from .paths import WORK
from .table import Row, markdown, processor


def folder(text: str) -> Path:
    if not Path(text).is_dir():
        raise argparse.ArgumentTypeError(f"{text} is not a folder")
    return Path(text).resolve()


def program(text: str) -> Program:
    if not Path(text).is_file():
        raise argparse.ArgumentTypeError(f"{text} is not a file")
    return Program(Path(text).resolve())


def list_of(pattern: str, expected: str) -> Callable[[str], list[str]]:
    def parse(text: str) -> list[str]:
        for item in text.split(","):
            if not re.fullmatch(pattern, item):
                raise argparse.ArgumentTypeError(f'"{item}" is not {expected}')
        return text.split(",")

    return parse


def parse_arguments(groups: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*", metavar="GROUP",
                        help=f"any of {', '.join(groups)} (default: all)")
    parser.add_argument("--program", type=program, metavar="PATH",
                        help="the rainshot to measure (default: make one without AVX-512)")
    parser.add_argument("--native-program", type=program, metavar="PATH",
                        help="the same with AVX-512 (default: make build/rainshot)")
    parser.add_argument("--shots", type=folder, metavar="FOLDER",
                        help="the judged shots as NAME.yaml, with Cycles' NAME.exr "
                             "(default: generate them; their references take over an hour of "
                             "CPU, once)")
    parser.add_argument("--scenes", type=folder, metavar="FOLDER",
                        help="MiniRT's scenes as minirt/NAME.rt and the course's as "
                             "course/NAME.json (default: leave those rows out)")
    work = parser.add_argument_group("in the groups from wide to avx2, in place of their own")
    work.add_argument("--cases", type=list_of("|".join(CASES), f"one of {', '.join(CASES)}"),
                      metavar="A,B", help=f"any of {', '.join(CASES)}")
    work.add_argument("--sizes", type=list_of(r"\d+x\d+", "a size such as 1920x1080"),
                      metavar="WxH,WxH")
    work.add_argument("--frames", type=int, metavar="COUNT")
    work.add_argument("--seed", type=int, help="of the rain, and of the backgrounds")
    work.add_argument("--backgrounds", type=folder, metavar="FOLDER",
                      help="HDR panoramas, of which the darkest is the night, and JPEGs "
                           "(default: generate them)")
    arguments = parser.parse_intermixed_args()
    for name in set(arguments.groups) - set(groups):
        parser.error(f'unknown group "{name}"; choose from {", ".join(groups)}')
    return arguments


def main() -> None:
    groups: dict[str, Callable[[], Iterator[Row | wide.Split]]] = {
        "wide": lambda: wide.wide(jobs),
        "encoder": lambda: against_ffmpeg.encoder(jobs),
        "presets": lambda: against_ffmpeg.presets(jobs),
        "footage": lambda: against_ffmpeg.footage(jobs),
        "camera": lambda: against_ffmpeg.camera(jobs),
        "rooms": lambda: against_ffmpeg.rooms(jobs),
        "weather": lambda: against_ffmpeg.weather(jobs),
        "samples": lambda: samples.samples(jobs),
        "encode": lambda: against_ffmpeg.encode(jobs),
        "cores": lambda: processors.cores(jobs),
        "scale": lambda: scale.scale(jobs),
        "crop": lambda: scale.crop(jobs),
        "memory": lambda: scale.memory(jobs),
        "avx2": lambda: processors.avx2(jobs, arguments.native_program or builds.native()),
        "accuracy": lambda: against_cycles.accuracy(rainshot, shots),
        "cpu": lambda: against_cycles.cpu(rainshot, shots),
        "simulation": lambda: simulation.simulation(rainshot),
        "long": lambda: long_jobs.long_jobs(rainshot),
        "viewer": lambda: viewer.viewer(rainshot),
        "scenes": lambda: scenes.scenes(rainshot, arguments.scenes),
    }
    arguments = parse_arguments(list(groups))
    obstacles = processors.obstacles()
    if arguments.program and not arguments.native_program:
        obstacles["avx2"] = "--program needs --native-program beside it"
    if not denoiser.available():
        obstacles["cpu"] = "it needs micromamba, to fetch Open Image Denoise from conda-forge"
    shots: JudgedShots = GeneratedShots()
    if arguments.shots:
        shots = SuppliedShots(arguments.shots)
    rainshot: Program = arguments.program or builds.avx2_only()
    jobs = Jobs(rainshot, arguments.cases, arguments.sizes, arguments.frames, arguments.seed,
                arguments.backgrounds)

    WORK.mkdir(parents=True, exist_ok=True)
    results, notes = [], []
    for name in arguments.groups or groups:
        if name in obstacles:
            notes.append(f"Skipped `{name}`: {obstacles[name]}.")
            continue
        for result in groups[name]():
            print(result.line(), file=sys.stderr)
            results.append(result)
    if splits := [result for result in results if isinstance(result, wide.Split)]:
        print(wide.ranking(splits), end="\n\n")
    if rows := [result for result in results if isinstance(result, Row)]:
        print(markdown(rows), end="\n\n")
    print(f"CPU: {processor()}. Short timings are medians of up to {MOST_TURNS} turns. Cycles' "
          "adaptive sampling is off.", *notes, sep="\n")
