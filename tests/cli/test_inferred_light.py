"""What drops and the lens make of an ordinary photograph, by default."""

from pathlib import Path

import numpy as np

from case import Case, pixels, write_picture

SHOT = """\
resolution: [160, 90]
camera: {distance_mm: 40, blur_percent: 8}
background: {image: plate.png}
drops: {file: drop.csv, frozen: true}
"""


class InferredLight(Case):
    def setUp(self):
        super().setUp()
        Path("shot.yaml").write_text(SHOT)
        Path("drop.csv").write_text("x_mm,y_mm,radius_mm,contact_angle_deg\n0,0,3,60\n")

    def render(self, options=""):
        self.succeed(f"render shot.yaml --frames 1 -o a.exr {options}")
        return pixels("a.exr")[..., :3].mean(2)

    def test_a_drop_over_plain_sky_has_a_dark_cap_and_a_bright_crescent_in_both_tracers(self):
        write_picture("plate.png", np.full((90, 160, 3), 200))
        mirrored = self.render("--set background.infer_surround=false")
        cap, crescent = np.s_[31:33, 76:84], np.s_[56:59, 76:84]
        self.assertGreater(mirrored[cap].mean(), 0.6 * mirrored[0, 0])
        fast, reference = self.render(), self.render("--quality reference --set render.samples=32")
        for picture in fast, reference:
            self.assertLess(picture[cap].mean(), 0.25 * mirrored[cap].mean())
            self.assertGreater(picture[crescent].mean(), 1.2 * mirrored[crescent].mean())
        self.assertAlmostEqual(fast[crescent].mean() / reference[crescent].mean(), 1, delta=0.05)
        for edge in np.s_[0], np.s_[-1], np.s_[:, 0]:
            np.testing.assert_array_equal(fast[edge], mirrored[edge])
            np.testing.assert_allclose(reference[edge].mean(), mirrored[edge].mean(), rtol=0.02)

    def test_a_clipped_lamp_makes_bokeh_but_is_the_plates_own_in_focus(self):
        plate = np.full((360, 640, 3), 3)
        plate[82:86, 82:86] = 255
        write_picture("plate.png", plate)
        lamp = np.s_[5:37, 5:37]
        off = "--set background.highlight_stops=0"
        self.assertGreater(self.render("--pass sharp=on.exr")[lamp].sum(),
                           2 * self.render(f"{off} --pass sharp=off.exr")[lamp].sum())
        self.assert_same_pixels("on.exr", "off.exr")
        sharp = "--set camera.blur_percent=0"
        np.testing.assert_array_equal(self.render(sharp)[lamp], self.render(f"{sharp} {off}")[lamp])
