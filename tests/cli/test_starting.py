"""init, and the previews that help to choose a look."""

import shutil
from pathlib import Path

import numpy as np

from case import HEIGHT, ROOT, WIDTH, Case, pixels, probe, write_picture


class Init(Case):
    def test_any_name_of_a_photograph_reaches_the_shot_which_takes_its_size(self):
        for number, name in enumerate(["it's #1: $HOME.png", "a.####.png", 'é "\\n".png']):
            shutil.copy("plate.png", name)
            self.succeed(f"init new/{number}.yaml --preset Fogged --background", name)
            self.succeed(f"preview new/{number}.yaml --set rain.pre_roll_s=1 -o {number}.png")
            self.assertEqual(pixels(f"{number}.png").shape, pixels("plate.png").shape)
            self.assert_same_pixels("0.png", f"{number}.png")

    def test_a_movie_gives_its_rate_and_range(self):
        self.succeed("render shot.yaml --set fps=29.97 -o clip.mp4")
        self.succeed("init a.yaml --background clip.mp4")
        self.assertIn("frames: 1-4\nfps: 30000/1001\n", Path("a.yaml").read_text())
        self.succeed("render a.yaml --set rain.pre_roll_s=1")
        self.assertEqual(probe("out/a.mp4")["nb_read_frames"], "4")

    def test_an_odd_size_is_kept_in_stills_and_trimmed_in_movies(self):
        write_picture("odd.png", np.random.RandomState(2).randint(0, 256, (35, 49, 3)))
        self.succeed("init a.yaml --background odd.png")
        self.succeed("render a.yaml --set rain.pre_roll_s=1 --frames 1-3 -o a.#.png -o a.mp4")
        self.assertEqual(pixels("a.1.png").shape, (35, 49, 3))
        movie = probe("a.mp4")
        self.assertEqual((movie["width"], movie["height"]), (48, 34))

    def test_a_portrait_frame_has_drops_as_large_as_a_landscape(self):
        self.succeed("init a.yaml")
        Path("drop.csv").write_text("x_mm,y_mm,radius_mm,contact_angle_deg\n0,0,20,40\n")
        for name, size in [("wide", "160,90"), ("tall", "90,160")]:
            self.succeed(f"preview a.yaml --set resolution=[{size}] --set drops.file=drop.csv "
                         f"--set drops.frozen=true --pass mask={name}.exr")
        self.assertAlmostEqual(pixels("tall.exr").sum() / pixels("wide.exr").sum(), 1, delta=0.01)

    def test_the_schema_that_it_names_exists(self):
        self.succeed("init a.yaml")
        first_line = Path("a.yaml").read_text().splitlines()[0]
        self.assertTrue(Path(first_line.split("$schema=")[1]).is_file())

    def test_it_never_overwrites_and_writes_nothing_when_it_fails(self):
        before = Path("shot.yaml").read_text()
        self.assertIn("never overwrites", self.refuse("init shot.yaml"))
        self.assertEqual(Path("shot.yaml").read_text(), before)
        self.assertIn("missing.jpg", self.refuse("init a.yaml --background missing.jpg"))
        self.assertFalse(Path("a.yaml").exists())


class Previews(Case):
    def test_a_crop_is_that_part_of_the_frame(self):
        self.succeed("preview shot.yaml --set passes=[mask] -o whole.exr")
        self.succeed("preview --crop 5,7,20,11 shot.yaml --set passes=[mask] -o part.exr")
        np.testing.assert_array_equal(pixels("part.exr"), pixels("whole.exr")[7:18, 5:25])
        self.assertIn("beyond the frame", self.refuse(f"preview shot.yaml --crop 1,0,{WIDTH},5"))

    def test_a_crop_of_a_large_frame_is_exact_though_it_traces_less(self):
        for keys in ("camera={yaw_deg: 30, f_stop: 2, softness_px: 3, fringes_px: 5, grain: 1}",
                     "camera.focus_mm=inf", "preset=wet"):
            more = ("--set", "resolution=[960, 540]", "--set", "camera.distance_mm=200",
                    "--set", keys)
            self.succeed("preview shot.yaml -o whole.exr", *more)
            self.succeed("preview shot.yaml --crop 601,203,70,50 -o part.exr", *more)
            np.testing.assert_array_equal(pixels("part.exr"), pixels("whole.exr")[203:253, 601:671],
                                          keys)

    def test_a_sheet_has_a_row_for_each_value_and_a_column_for_each_frame(self):
        self.succeed("preview shot.yaml --vary seed=4-5 --frames 1,3 --scale 2 -o sheet.exr")
        self.succeed("preview shot.yaml --set seed=5 --frame 3 -o last.exr")
        sheet = pixels("sheet.exr")
        np.testing.assert_array_equal(sheet[-16 - HEIGHT:-16, -4 - WIDTH:-4], pixels("last.exr"))
        self.assertGreater(sheet[-16:].max(), 0.3, "the labels are drawn")

    def test_values_may_hold_commas_of_their_own(self):
        self.succeed("preview shot.yaml --vary room.color=[0,0,0],[5,0,0] --scale 2 -o a.exr")
        red = pixels("a.exr")[4:4 + HEIGHT, :, 0]
        self.assertGreater(red[:, -WIDTH:].mean(), red[:, :WIDTH].mean() + 0.2)

    def test_each_cell_has_its_own_view_and_highlights(self):
        shutil.copy(ROOT / "tests/color/config.ocio", "config.ocio")
        bright = "preview shot.yaml --set camera.exposure_stops=2 --set color.config=config.ocio"
        for key, values in [("output.highlights", ["clip", "roll_off"]),
                            ("color.view", ["Root", "Half"])]:
            self.succeed(f"{bright} --vary {key}={','.join(values)} --scale 2 -o sheet.png")
            sheet = pixels("sheet.png")[4:4 + HEIGHT]
            cells = [sheet[:, 4:4 + WIDTH], sheet[:, -4 - WIDTH:-4]]
            self.assertGreater(np.abs(cells[0] - cells[1]).mean(), 0.02)
            for value, cell in zip(values, cells):
                self.succeed(f"{bright} --set {key}={value} -o alone.png")
                # The dither lies elsewhere.
                np.testing.assert_allclose(cell, pixels("alone.png"), atol=1.01 / 255)

    def test_what_one_sheet_cannot_vary_is_refused(self):
        self.assertIn("one file", self.refuse("preview shot.yaml --vary output.crf=10,30"))
        self.assertIn("--frames", self.refuse("preview shot.yaml --vary frames=1,3"))
