"""Rain as a step in a data loader."""

import random
import zlib
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ._frames import Frame, Pixels, Shot, render

_SEEDS = 2 ** 31


@dataclass
class Rain:
    """Puts new rain on a picture. It can be pickled, and needs neither library that it serves.

    For torchvision, it takes a PIL image, an array, or a tensor of channels x height x width, and
    returns the same kind. Floats are display values from 0 to 1, as they are there.
    For albumentations, use `A.Lambda(image=Rain())`, or call it with `image=`, which gives a dict.

    Without a `seed`, each call draws from Python's `random`, which PyTorch seeds in each worker.
    With one, the rain follows from it and from the picture, and so is the same in any worker.
    """

    shot: Shot = field(default_factory=lambda: {"preset": "lens"})
    p: float = 1
    """The chance that a picture gets rain."""
    seed: int | None = None
    threads: int = 1

    def __call__(self, picture: Any = None, /, **named: Any) -> Any:
        if picture is not None:
            return self._apply(picture)[0]
        image, frame = self._apply(named["image"])
        mask = frame.passes["mask"] if frame else np.zeros(np.shape(image)[:2], np.float32)
        return {**named, "image": image, "rain_mask": mask}

    def _apply(self, picture: Any) -> tuple[Any, Frame | None]:
        is_tensor = hasattr(picture, "permute")
        is_pil = hasattr(picture, "getbands")
        pixels = np.asarray(picture.permute(1, 2, 0).cpu() if is_tensor
                            else picture.convert("RGB") if is_pil else picture)
        dice = random.Random(random.random() if self.seed is None
                             else f"{self.seed} {zlib.crc32(pixels.tobytes())}")
        if dice.random() >= self.p:
            return picture, None
        floats = pixels.dtype.kind == "f"
        frame = render(self.shot, np.round(255 * pixels.clip(0, 1)).astype(np.uint8) if floats
                       else pixels, ["mask"], self.threads, seed=dice.randrange(_SEEDS))
        wet: Pixels = (frame.image / 255).astype(pixels.dtype) if floats else frame.image
        if is_tensor:
            return picture.new_tensor(wet).permute(2, 0, 1), frame
        if is_pil:
            result = picture.convert("RGB")
            result.frombytes(wet.tobytes())
            return result, frame
        return wet, frame
