import os
import unittest
from pathlib import Path

import numpy as np

from benchmark.score import psnr
from case import Case, pixels

DATA = os.environ.get("RAINSHOT_SHARED_DATA", "")


@unittest.skipUnless(os.path.isdir(DATA), "there is no folder of outside data")
class OutsideData(Case):
    def test_final_is_within_30_db_of_cycles(self):
        for name in ("close", "hd"):
            with self.subTest(name):
                shot = Path(DATA, "cycles", f"{name}.yaml")
                self.succeed("preview -o ours.exr", shot)
                self.assertGreaterEqual(psnr(Path("ours.exr"), shot.with_suffix(".exr")), 30)

    def test_every_background_renders(self):
        backgrounds = sorted(Path(DATA, "backgrounds").iterdir())
        self.assertTrue(backgrounds)
        for background in backgrounds:
            with self.subTest(background.name):
                self.succeed("preview shot.yaml -o a.exr --set", f"background.image={background}")
                picture = pixels("a.exr")
                self.assertTrue(np.isfinite(picture).all())
                self.assertGreater(picture.std(), 0)
