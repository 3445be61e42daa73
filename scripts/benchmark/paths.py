"""Where the benchmark reads and writes."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
DEFAULT_SHOT = ROOT / "shots" / "window.yaml"
WORK = ROOT / "out" / "bench"
