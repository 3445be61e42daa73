"""A test case with a shot that gives back its plate."""

from pathlib import Path

import numpy as np

from case import Case, pixels

DRY_PANE = """\
camera: {focus_mm: inf, bloom: 0}
pane: {thickness_mm: 0}
rain: {rate_mm_per_hour: 0, pre_roll_s: 0}
"""


def light_of(display):
    return np.where(display <= 0.04045, display / 12.92, ((display + 0.055) / 1.055) ** 2.4)


class DryPane(Case):
    def setUp(self):
        super().setUp()
        Path("dry.yaml").write_text(DRY_PANE)

    def read(self, image, size="64x32"):
        """What rainshot makes of a background. Options may follow its name."""
        self.succeed(f"preview dry.yaml --pass sharp=sharp.exr --set resolution={size} "
                     f"--set background.projection=plate --set background.image={image}")
        return pixels("sharp.exr")

    def assert_colour(self, image, colour, tolerance=0.001):
        picture = self.read(image)
        np.testing.assert_allclose(picture, np.broadcast_to(colour, picture.shape), atol=tolerance)
