"""Turns cases into commands, at the sizes and lengths that a group or the user asks for."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from .backgrounds import Backgrounds
from .cases import CASES, Background, Case
from .measure import Cost, Program, Word
from .paths import ROOT, WORK

SMALL, HD, UHD = "640x360", "1920x1080", "3840x2160"
TEN_SECONDS = 240
STREET = ROOT / "assets" / "street.exr"


@dataclass(frozen=True)
class Job:
    """A case at one size. Calling it runs it, with any further words."""

    program: Program
    name: str
    size: str
    frames: int
    seed: int
    background: Path | None
    folder: Path

    @property
    def case(self) -> Case:
        return CASES[self.name]

    @property
    def title(self) -> str:
        return f"`{self.name}` at {self.size}"

    @property
    def stills(self) -> Path:
        return self.folder / f"%04d.{self.case.format}"

    @property
    def movie(self) -> Path | None:
        if self.case.format in ("mp4", "mov"):
            return self.folder / f"movie.{self.case.format}"
        return self.folder / "movie.mp4" if self.case.command == "encode" else None

    def still_files(self) -> list[Path]:
        return sorted(self.folder.glob(f"[0-9]*.{self.case.format}"))

    def inputs(self) -> list[Path]:
        if self.case.command == "encode":
            return self.still_files()
        if self.case.format == "csv" or self.case.background == "scene":
            return []
        if self.case.background == "room":
            return [ROOT / "assets" / "room.jpg"]
        return [self.background or STREET]

    def shot(self) -> list[Word]:
        settings = [f"resolution={self.size}", f"frames=1-{self.frames}", f"seed={self.seed}",
                    f"output.codec={self.case.codec}", "camera.grain=0",
                    *(text.replace("LAST", str(max(2, self.frames)))
                      for text in self.case.settings)]
        if self.background:
            settings.append(f'background.image="{self.background}"')
        return [self.case.shot, *(f"--set={setting}" for setting in settings)]

    def __call__(self, *more: Word, launcher: Sequence[Word] = ()) -> Cost:
        source: list[Word] = [self.stills] if self.case.command == "encode" else self.shot()
        return self.program(self.case.command, *source, "-o", self.movie or self.stills, *more,
                            launcher=launcher)


@dataclass(frozen=True)
class Jobs:
    """What the user has chosen. It replaces a group's own choice."""

    program: Program
    cases: list[str] | None = None
    sizes: list[str] | None = None
    frames: int | None = None
    seed: int | None = None
    backgrounds: Path | None = None

    def each(self, cases: Sequence[str], sizes: Sequence[str] = (HD,), *,
             frames: Mapping[str, int] = {}, seed: int = 1,
             usual_background: Background = "street") -> Iterator[Job]:
        """`frames` is by size. A job's files last until the next job is asked for."""
        seed = seed if self.seed is None else self.seed
        for size in self.sizes or sizes:
            for name in self.cases or cases:
                case = CASES[name]
                count = self.frames or max(2, frames.get(size, TEN_SECONDS) // case.slowness)
                count = 1 if case.command == "preview" else count
                kind = usual_background if case.background == "any" else case.background
                background = Backgrounds(seed, self.backgrounds).file(kind, size, count)
                with TemporaryDirectory(dir=WORK) as folder:
                    job = Job(self.program, name, size, count, seed, background, Path(folder))
                    if case.command == "encode":
                        self.program("render", *job.shot(), "-o", job.stills)
                    yield job
