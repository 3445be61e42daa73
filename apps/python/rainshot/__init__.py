"""Rain on glass, ray traced, with exact masks. A shot is a path, or a dict of the same keys."""

from ._core import Error, version as __version__
from ._frames import Frame, Shot, frames, render
from ._transform import Rain

__all__ = ["Error", "Frame", "Rain", "Shot", "__version__", "frames", "render"]
