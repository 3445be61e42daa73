"""Makes the programs that are measured."""

import os
import subprocess
import sys
from pathlib import Path

from .measure import Program, Word
from .paths import ROOT

TARGETS = ["rainshot", "rainshot-view", "rainshot_python"]


def has_avx512() -> bool:
    return "avx512vl" in Path("/proc/cpuinfo").read_text()


def build(folder: Path, targets: list[str], *options: str) -> Program:
    """Options that are not named stay as they are, so that nothing is rebuilt for them."""
    commands: list[list[Word]] = [
        [ROOT / "scripts" / "install-packages", "build", "viewer", "python"],
        ["cmake", "-S", ROOT, "-B", folder, "--log-level=WARNING", "-DCMAKE_BUILD_TYPE=Release",
         *options],
        ["cmake", "--build", folder, "--parallel", str(len(os.sched_getaffinity(0))),
         "--target", *targets]]
    for command in commands:
        subprocess.run(command, stdout=sys.stderr, check=True,
                       env=os.environ | {"CMAKE_GENERATOR": "Ninja"})
    return Program(folder / "rainshot")


def native() -> Program:
    return build(ROOT / "build", TARGETS)


def avx2_only() -> Program:
    """Most users have AVX2 and nothing newer, so the figures are of that."""
    if not has_avx512():
        return native()
    # Each of Highway's targets is one bit, and those newer than AVX2 are the bits below it.
    return build(ROOT / "build-avx2", TARGETS,
                 "-DCMAKE_CXX_FLAGS=-DHWY_DISABLED_TARGETS=HWY_AVX2-1")
