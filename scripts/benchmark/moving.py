"""Shots in which little or nothing can be kept from one frame to the next."""

from pathlib import Path

from .measure import rainshot
from .paths import WORK

FRAMES = 96


def plate_movie() -> Path:
    """A 1080p pan along the default street."""
    shot = WORK / "pan.yaml"
    shot.write_text(f"frames: 1-{FRAMES}\nrain: {{rate_mm_per_hour: 0}}\n"
                    "camera: {focal_length_mm: 18, focus_mm: inf}\n"
                    f"background: {{pan_deg: {{1: {{value: -10, ease: linear}}, {FRAMES}: 10}}}}\n")
    movie = WORK / "pan.mp4"
    if not movie.exists():
        rainshot("render", shot, "-o", movie)
    return movie


def plate_shot() -> Path:
    shot = WORK / "plate.yaml"
    shot.write_text(f"background: {{image: {plate_movie().name}}}\n")
    return shot


def pull_shot() -> Path:
    shot = WORK / "pull.yaml"
    shot.write_text(f"frames: 1-{FRAMES}\ncamera: {{focus_mm: {{1: 310, {FRAMES}: inf}}}}\n")
    return shot


def cpu_per_frame(shot: Path) -> float:
    """Of the whole process, encoding included."""
    cost, _ = rainshot("render", shot, "-o", WORK / "moving.mp4")
    return cost.cpu_s / FRAMES
