import os
import unittest
from pathlib import Path

import numpy as np

from case import pixels
from dry_pane import DryPane, light_of

INPUTS = Path(os.environ.get("RAINSHOT_SHARED_DATA", ""), "inputs")


@unittest.skipUnless(INPUTS.is_dir(), "there is no folder of outside data")
class OutsidePictures(DryPane):
    def test_flat_colours(self):
        self.assert_colour(INPUTS / "parts.exr", [0.4, 0.2, 0.1])
        self.assert_colour(INPUTS / "acescg.exr", [0.549, 0.175, 0.080])
        self.assert_colour(INPUTS / "p3.webp", light_of(np.array([219, 94, 31]) / 255), 0.004)

    def test_stills_are_as_openimageio_gives_them(self):
        for name in ("phone.heif", "still.avif", "film.dpx"):
            with self.subTest(name):
                theirs = light_of(pixels(str(INPUTS / name)))
                ours = self.read(INPUTS / name, f"{theirs.shape[1]}x{theirs.shape[0]}")
                np.testing.assert_allclose(ours, theirs, atol=0.001)

    def test_a_jpeg_without_its_end_marker(self):
        np.testing.assert_array_equal(self.read(INPUTS / "no-end-marker.jpg"),
                                      self.read(INPUTS / "whole.jpg"))

    def test_luminance_and_chroma_give_colour(self):
        picture = self.read(INPUTS / "luminance-chroma.exr")
        self.assertGreater(np.abs(picture[..., 0] - picture[..., 2]).mean(), 0.01)

    def test_lettering_keeps_its_alpha(self):
        self.succeed("encode -o a.exr", INPUTS / "alpha-only.png")
        np.testing.assert_array_equal(pixels("a.exr"), pixels(str(INPUTS / "alpha-only.png")))
