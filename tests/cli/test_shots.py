from pathlib import Path

import numpy as np

from case import ROOT, Case, pixels, write_picture

SCENES_ALONE = {"chess", "ellipsoids", "showcase"}


class Shots(Case):
    def test_a_background_alone_is_a_whole_shot(self):
        write_picture("city.jpg", pixels("plate.png") * [60, 140, 60] + [0, 115, 0])
        Path("city.yaml").write_text("background: {image: city.jpg}\n")
        self.succeed("preview city.yaml --scale 0.05")
        picture = pixels("out/city.png")
        self.assertEqual(picture.shape, (54, 96, 3))
        np.testing.assert_allclose(picture.mean(axis=(0, 1)), pixels("city.jpg").mean(axis=(0, 1)),
                                   atol=0.1)

    def test_a_dry_pane_of_no_thickness_focused_at_infinity_returns_the_plate(self):
        self.succeed("preview shot.yaml --set rain.rate_mm_per_hour=0 --set pane.thickness_mm=0 "
                     "--set camera.focus_mm=inf -o a.png")
        self.assert_same_pixels("a.png", "plate.png")

    def test_every_example_previews(self):
        examples = sorted((ROOT / "shots").glob("*.yaml"))
        self.assertTrue(examples)
        for shot in examples:
            with self.subTest(shot.name):
                short_rain = "" if shot.stem in SCENES_ALONE else "--set rain.pre_roll_s=2"
                self.succeed(f"preview --scale 0.05 {short_rain}", shot)
                self.assertGreater(pixels(f"out/{shot.stem}.png").std(), 0.01)
