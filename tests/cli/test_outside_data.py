import os
import re
import unittest
from pathlib import Path

import numpy as np
import OpenImageIO as oiio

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
        pictures = set()
        for background in backgrounds:
            with self.subTest(background.name):
                self.succeed("preview shot.yaml -o a.exr --set", f"background.image={background}")
                picture = pixels("a.exr")
                self.assertTrue(np.isfinite(picture).all())
                self.assertGreater(picture.std(), 0)
                pictures.add(picture.tobytes())
        self.assertEqual(len(pictures), len(backgrounds), "two backgrounds gave one picture")

    def test_every_scene_gives_its_picture(self):
        pictures = sorted(Path(DATA, "scenes").glob("*/*.png"))
        self.assertTrue(pictures)
        for picture in pictures:
            with self.subTest(picture.name):
                theirs = pixels(str(picture), oiio.UINT8).astype(int)
                height, width, _ = theirs.shape
                scene = picture.with_suffix(".rt" if picture.parent.name == "minirt" else ".json")
                self.succeed(f"preview -o a.png --set resolution={width}x{height} "
                             "--set render.samples=1 --set scene.rt_anchor=base", scene)
                off = np.abs(pixels("a.png", oiio.UINT8) - theirs).max(axis=2) > 2
                self.assertLessEqual(off.mean(), 0.005)

    def test_every_rt_file_renders_or_gets_a_located_error(self):
        scenes = sorted(Path(DATA, "scenes", "rt").rglob("*.rt"))
        self.assertTrue(scenes)
        rendered = 0
        for scene in scenes:
            with self.subTest(str(scene)):
                result = self.launch("preview -o a.png --scale 0.1", [scene])
                rendered += result.returncode == 0
                if result.returncode != 0 or "invalid" in scene.parts:
                    self.assertEqual(result.returncode, 1)
                    self.assertRegex(result.stderr, rf'^{re.escape(str(scene))}:\d+:\d+: .*"')
        # The rest are invalid or use private extensions of the format.
        self.assertGreaterEqual(rendered, 25)
