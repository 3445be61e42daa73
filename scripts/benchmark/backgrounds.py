"""Backgrounds other than the default street, made from a seed or picked from a folder."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import OpenImageIO as oiio

from street.arrays import Floats, floats

from .cases import Background
from .daylight import daylight
from .ffmpeg import FFMPEG, TO_BT709, encoder_options
from .measure import run
from .paths import WORK
from .pictures import read, srgb, write

LAMPS = 300


@dataclass(frozen=True)
class Backgrounds:
    seed: int
    folder: Path | None

    def supplied(self, *extensions: str) -> list[Path]:
        files = sorted(self.folder.iterdir()) if self.folder else []
        return [file for file in files if file.suffix.lower() in extensions]

    def panoramas(self) -> list[Path]:
        """The darkest first."""
        return sorted(self.supplied(".exr", ".hdr"), key=lambda file: float(np.median(read(file))))

    def pick(self, files: list[Path]) -> Path:
        return files[self.seed % len(files)]

    def made(self, name: str, make: Callable[[Path], object]) -> Path:
        """Named after all that goes into it, so that a stale one is never used."""
        source = f"{self.seed} {self.folder} {Path(__file__).read_text()}"
        file = WORK / "backgrounds" / f"{hashlib.sha256(source.encode()).hexdigest()[:12]}.{name}"
        if not file.exists():
            file.parent.mkdir(parents=True, exist_ok=True)
            unfinished = file.with_stem("unfinished")
            make(unfinished)
            unfinished.rename(file)
        return file

    def town(self) -> Floats:
        return np.roll(daylight(), 97 * self.seed, axis=1)

    def enlarged(self, picture: Floats, width: int, height: int) -> Floats:
        """With grain, or it would be quicker to decode than a real picture of its size."""
        large = oiio.ImageBufAlgo.resample(oiio.ImageBuf(np.ascontiguousarray(picture)), True,
                                           oiio.ROI(0, width, 0, height, 0, 1, 0, 3))
        grain = np.random.default_rng(self.seed).random((height, width, 1), np.float32)
        return floats(large.get_pixels() * (0.95 + 0.1 * grain))

    def day(self) -> Path:
        if brighter := self.panoramas()[1:]:
            return self.pick(brighter)
        return self.made("day.exr", lambda file: write(file, self.town(), "half"))

    def night(self) -> Path:
        def make(file: Path) -> None:
            picture, chance = 0.02 * self.town(), np.random.default_rng(self.seed)
            height, width, _ = picture.shape
            rows = chance.normal(0.48 * height, 0.04 * height, LAMPS).astype(int)
            picture[rows, chance.integers(width, size=LAMPS)] = (
                chance.lognormal(3, 1.5, (LAMPS, 1)) * chance.uniform(0.2, 1, (LAMPS, 3)))
            write(file, picture, "half")

        panoramas = self.panoramas()
        return panoramas[0] if panoramas else self.made("night.exr", make)

    def panorama_8k(self) -> Path:
        return self.made("8k.exr", lambda file: write(
            file, self.enlarged(read(self.day()), 8192, 4096), "half"))

    def photograph(self) -> Path:
        if photographs := self.supplied(".jpg", ".jpeg"):
            return self.pick(photographs)
        return self.made("photograph.jpg", lambda file: write(
            file, srgb(self.enlarged(0.4 * self.town()[106:406, :400], 4000, 3000)), "uint8"))

    def movie(self, size: str, frames: int) -> Path:
        """A pan across the photograph."""
        width, height = map(int, size.split("x"))
        pan = (f"scale={width * 5 // 4}:{height}:force_original_aspect_ratio=increase,{TO_BT709},"
               f"format=yuv420p,loop=-1:1,setpts=N/24/TB,"
               f"crop={width}:{height}:(iw-ow)*n/{frames}:exact=1")
        return self.made(f"{size}.{frames}.mp4", lambda file: run(
            *FFMPEG, "-framerate", "24", "-i", self.photograph(), "-vf", pan,
            "-frames:v", str(frames), *encoder_options("h264"), file))

    def file(self, kind: Background, size: str, frames: int) -> Path | None:
        """None leaves a shot its own."""
        sources: dict[Background, Callable[[], Path]] = {
            "day": self.day, "night": self.night, "8k": self.panorama_8k,
            "photograph": self.photograph, "movie": lambda: self.movie(size, frames)}
        return sources[kind]() if kind in sources else None
