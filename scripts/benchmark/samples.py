"""Rows for training data: new rain on new pictures, from Python and from `rainshot dataset`."""

import importlib
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import OpenImageIO as oiio

from .backgrounds import Backgrounds
from .jobs import Jobs
from .paths import WORK
from .table import Row

WIDTH, HEIGHT = 720, 480
TURNS = 30


def cpu_of(work: Callable[[], object]) -> float:
    before = time.process_time()
    work()
    return time.process_time() - before


def photograph(jobs: Jobs, width: int, height: int) -> oiio.ImageBuf:
    source = oiio.ImageBuf(str(Backgrounds(jobs.seed or 1, jobs.backgrounds).photograph()))
    return oiio.ImageBufAlgo.resize(source, roi=oiio.ROI(0, width, 0, height, 0, 1, 0, 3))


def from_python(jobs: Jobs, folder: Path) -> Iterator[Row]:
    sys.path.insert(0, str(jobs.program.path.resolve().parents[1] / "python"))
    rainshot = importlib.import_module("rainshot")
    pixels = photograph(jobs, WIDTH, HEIGHT).get_pixels(oiio.UINT8)
    oiio.attribute("threads", 1)
    for preset, most in (("lens", 1), ("steady", 2)):
        ours, theirs = [], []
        for seed in range(TURNS):
            picture = np.roll(pixels, 17 * seed, axis=1)
            ours.append(cpu_of(lambda: rainshot.render({"preset": preset, "seed": seed}, picture,
                                                       ["mask"], threads=1)))
            theirs.append(cpu_of(lambda: oiio.ImageBuf(picture).write(str(folder / "a.png"))))
        our, their = statistics.median(ours), statistics.median(theirs)
        yield Row(f"CPU of new `{preset}` rain from Python at {WIDTH}x{HEIGHT}, over that of "
                  "saving the picture as a PNG", our / their, "times", at_most=most,
                  detail=f"{1000 * our:.0f} ms against {1000 * their:.0f} ms")


def from_the_command(jobs: Jobs, folder: Path) -> Iterator[Row]:
    (folder / "photos").mkdir()
    (folder / "lens.yaml").write_text("preset: lens")
    photograph(jobs, 96, 64).write(str(folder / "photos" / "a.png"))
    few, many = (jobs.program("dataset", folder / "lens.yaml", "--images", folder / "photos", "-o",
                              folder / "set", f"--count={count}") for count in (500, 10000))
    yield Row("peak memory of a dataset of 10,000 small samples over that of 500",
              many.peak_mb / few.peak_mb, "times", at_most=1.2,
              detail=f"{many.peak_mb:.0f} MB against {few.peak_mb:.0f} MB")


def samples(jobs: Jobs) -> Iterator[Row]:
    with TemporaryDirectory(dir=WORK) as folder:
        yield from from_python(jobs, Path(folder))
        yield from from_the_command(jobs, Path(folder))
