#!/usr/bin/python3
"""Run clang-tidy on each translation unit that has not already passed exactly as it is now."""

import argparse
import functools
import hashlib
import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PASSED = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "rainshot" / "tidy"
# The project fixes this version; do not swap it for a faster one.
TIDY = "clang-tidy-19"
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
    folder: Path
    flags: list[str]


def units_in(build: Path) -> list[Unit]:
    units = []
    for entry in json.loads((build / "compile_commands.json").read_text()):
        words = shlex.split(entry["command"])
        flags = words[1:words.index("-o")] + LINT_FLAGS
        units.append(Unit(Path(entry["file"]), Path(entry["directory"]), flags))
    return units


@functools.cache
def digest(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()


def files_read_by(unit: Unit) -> list[Path]:
    rule = subprocess.check_output(["clang++-19", *unit.flags, "-M", unit.file], cwd=unit.folder,
                                   text=True)
    return [unit.folder / name for name in shlex.split(rule.replace("\\\n", " "))[1:]]


def fingerprint(unit: Unit, version: str) -> str:
    """Everything that the verdict depends on, but for where the checkout lies."""
    configs = [file for folder in unit.file.parents for file in folder.glob(".clang-tidy")]
    contents = [f"{file} {digest(file)}" for file in configs + files_read_by(unit)]
    text = "\n".join([version, *unit.flags, *contents]).replace(str(ROOT), "")
    return hashlib.sha256(text.encode()).hexdigest()


def passes(unit: Unit, version: str) -> bool:
    record = PASSED / fingerprint(unit, version)
    if record.exists():
        return True
    result = subprocess.run([TIDY, "--quiet", unit.file, "--", *unit.flags], cwd=unit.folder,
                            stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    if result.returncode != 0:
        print(f"failed {unit.file}\n{result.stdout}", flush=True)
        return False
    record.touch()
    print(f"passed {unit.file}", flush=True)
    return True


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
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        verdicts = list(pool.map(functools.partial(passes, version=version), units))
    print(f"clang-tidy: {sum(verdicts)} of {len(units)} translation units pass")
    sys.exit(0 if all(verdicts) else 1)


if __name__ == "__main__":
    main()
