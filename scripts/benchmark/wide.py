"""Every case at every size, split into stages and ranked by its distance from the floor."""

from collections.abc import Iterator
from dataclasses import dataclass

from .cases import CASES
from .floor import codecs_alone
from .jobs import HD, SMALL, UHD, Job, Jobs
from .measure import STAGES, Cost, in_turns
from .table import line_of, table_of

FRAMES = {SMALL: 240, HD: 120, UHD: 64}
# The shipped shots were all tuned on seed 1.
SEED = 7
PATIENCE_S = 4


@dataclass(frozen=True)
class Split:
    job: Job
    cost: Cost
    floor_s: float

    def distance(self) -> float:
        return self.cost.cpu_s / self.floor_s

    def line(self) -> str:
        seconds = (self.floor_s, self.cost.cpu_s, *(self.cost.parts_s[name] for name in STAGES),
                   self.cost.wall_s)
        return line_of(f"`{self.job.name}`", self.job.size, str(self.job.frames),
                       f"{self.distance():.1f}", *(f"{value:.2f}" for value in seconds),
                       f"{self.cost.peak_mb:.0f}")


def wide(jobs: Jobs) -> Iterator[Split]:
    for job in jobs.each(list(CASES), list(FRAMES), frames=FRAMES, seed=SEED,
                         usual_background="day"):
        cost, codecs = in_turns(job, lambda: codecs_alone(job), patience_s=PATIENCE_S)
        yield Split(job, cost, cost.parts_s["start-up"] + codecs.cpu_s)


def ranking(splits: list[Split]) -> str:
    headings = ("case", "size", "frames", "CPU over floor", "floor", "CPU", *STAGES, "wall",
                "peak MB")
    ranked = sorted(splits, key=Split.distance, reverse=True)
    return (f"{table_of(headings, (split.line() for split in ranked))}\n\n"
            f"Seconds, on seed {splits[0].job.seed}. The floor is the CPU of start-up, and of "
            "FFmpeg or OpenImageIO alone decoding the inputs and encoding the outputs.")
