#!/usr/bin/python3
"""Run clang-tidy on each translation unit that has not already passed exactly as it is now.

Most of its time goes on the libraries' headers, so neighbouring units are joined into one text and
share that work. A unit that draws a complaint there is checked again alone, and only that counts.
"""

import argparse
import functools
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PASSED = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "rainshot" / "tidy"
# The project fixes this version; do not swap it for a faster one.
TIDY = "clang-tidy-19"
COMPILER = "clang++-19"
CONFIG = ROOT / ".clang-tidy"
MOST_JOINED = 24
LINT_FLAGS = [
    # Highway's files are parsed once, not once for each instruction set.
    "-DHWY_COMPILE_ONLY_STATIC",
    # Only the templates that are used are parsed, and most in the libraries are not.
    "-fdelayed-template-parsing",
    # Compiler warnings are the build's job.
    "-w",
]


@dataclass(frozen=True)
class Unit:
    file: Path
    flags: list[str]


@functools.cache
def standard_library_flag(compiler: str) -> str:
    """Left to itself, clang would read the headers of the system's GCC, and not of the build's."""
    runtime = subprocess.check_output([compiler, "-print-libgcc-file-name"], text=True)
    return f"--gcc-install-dir={Path(runtime.strip()).parent.resolve()}"


def sources_in(compiled: Path) -> list[Path]:
    """What a unity build includes is not a main file, and some checks would skip it."""
    if compiled.parent.name != "Unity":
        return [compiled]
    return [Path(name) for name in re.findall(r'#include "(.+)"', compiled.read_text())]


def units_in(build: Path) -> list[Unit]:
    units = []
    for entry in json.loads((build / "compile_commands.json").read_text()):
        # Each flag becomes one word, so that those of several units can be merged.
        words = shlex.split(entry["command"].replace(" -isystem ", " -isystem"))
        flags = [*words[1:words.index("-o")], *LINT_FLAGS, standard_library_flag(words[0])]
        units += [Unit(file, flags) for file in sources_in(Path(entry["file"]))]
    return units


@functools.cache
def digest(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()


def files_read_by(unit: Unit) -> list[Path]:
    rule = subprocess.check_output([COMPILER, *unit.flags, "-M", unit.file], text=True)
    return [Path(name) for name in shlex.split(rule.replace("\\\n", " "))[1:]]


def fingerprint(unit: Unit, version: str) -> str:
    """Everything that the verdict depends on, but for where the checkout lies."""
    contents = [f"{file} {digest(file)}" for file in [CONFIG, *files_read_by(unit)]]
    text = "\n".join([version, *unit.flags, *contents]).replace(str(ROOT), "")
    return hashlib.sha256(text.encode()).hexdigest()


def run(command: list[str]) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)


def tidy_command(file: Path) -> list[str]:
    return [TIDY, "--quiet", f"--config-file={CONFIG}", str(file), "--"]


def compile_command(file: Path) -> list[str]:
    return [COMPILER, "-fsyntax-only", "-ferror-limit=0", str(file)]


def blamed_when_joined(units: list[Unit], command: Callable[[Path], list[str]]) -> list[Unit]:
    """Those in whose text the command finds errors; all of them, if it fails anywhere else."""
    # Pasted, as some checks skip what is included. A #define restarts that for repeated includes.
    texts = [unit.file.read_text() + "\n#define NEXT_UNIT\n" for unit in units]
    owners = [unit for unit, text in zip(units, texts) for _ in range(text.count("\n"))]
    flags = dict.fromkeys(flag for unit in units
                          for flag in [*unit.flags, f"-iquote{unit.file.parent}"])
    with tempfile.NamedTemporaryFile("w", suffix=".cpp") as joined:
        print(*texts, sep="", end="", file=joined, flush=True)
        result = run([*command(Path(joined.name)), *flags])
    if result.returncode == 0:
        return []
    errors = re.findall(r"^(.+):(\d+):\d+: (?:fatal )?error: ", result.stdout, re.MULTILINE)
    if result.returncode != 1 or {file for file, _ in errors} != {joined.name}:
        return units
    blamed = {owners[int(line) - 1].file for _, line in errors}
    return [unit for unit in units if unit.file in blamed]


def passes_alone(unit: Unit) -> bool:
    result = run([*tidy_command(unit.file), *unit.flags])
    if result.returncode != 0:
        print(f"failed {unit.file}\n{result.stdout}", flush=True)
    return result.returncode == 0


def passing(units: list[Unit]) -> list[Unit]:
    if len(units) == 1:
        return [unit for unit in units if passes_alone(unit)]
    # Two files may have a private name in common.
    if clashing := blamed_when_joined(units, compile_command):
        apart = units[len(units) // 2:] if clashing == units else clashing
        return passing([unit for unit in units if unit not in apart]) + passing(apart)
    suspects = blamed_when_joined(units, tidy_command)
    print(f"checked {len(units)} together, from {units[0].file}", flush=True)
    return [unit for unit in units if unit not in suspects or passes_alone(unit)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the folder of compile_commands.json")
    parser.add_argument("paths", type=Path, nargs="*", default=[ROOT],
                        help="check only these files and folders")
    arguments = parser.parse_args()
    units = [unit for unit in units_in(arguments.build)
             if any(unit.file.is_relative_to(path.resolve()) for path in arguments.paths)]
    if not units:
        parser.error("the build has no translation unit there")

    PASSED.mkdir(parents=True, exist_ok=True)
    version = subprocess.check_output([TIDY, "--version"], text=True)
    cores = len(os.sched_getaffinity(0))
    with ThreadPoolExecutor(cores) as pool:
        prints = pool.map(functools.partial(fingerprint, version=version), units)
        records = {unit.file: PASSED / name for unit, name in zip(units, prints)}
        due = [unit for unit in units if not records[unit.file].exists()]
        size = min(MOST_JOINED, len(due) // cores + 1)
        for passed in pool.map(passing, [due[i:i + size] for i in range(0, len(due), size)]):
            for unit in passed:
                records[unit.file].touch()
    count = sum(records[unit.file].exists() for unit in units)
    print(f"clang-tidy: {count} of {len(units)} translation units pass")
    sys.exit(0 if count == len(units) else 1)


if __name__ == "__main__":
    main()
