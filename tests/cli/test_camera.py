"""Shots that extend others, sequences of cuts, and what a free camera may look at."""

import json
import math
import subprocess
from pathlib import Path

import numpy as np

from case import (HEIGHT, ROOT, WIDTH, Case, contents, drops, drops_on_pane, pixels, probe,
                  write_picture)

DRY = "--set rain.rate_mm_per_hour=0 --set camera.blur_percent=0 --set pane.thickness_mm=0"
HALF_WIDTH = 18 / 50  # Of the default lens's frame, in slope.


def write(name, text):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text)


def centre_of(weights):
    """In pixels from the middle of the frame, right and down."""
    rows, columns = np.indices(weights.shape) + 0.5
    return np.array([np.average(columns, weights=weights) - weights.shape[1] / 2,
                     np.average(rows, weights=weights) - weights.shape[0] / 2])


class Grain(Case):
    def test_it_loops_with_a_loop_and_a_frame_alone_has_that_of_the_run(self):
        grainy = f"render shot.yaml {DRY} --set loop=true --set frames=1-24 --set camera.grain=10"
        self.succeed(f"{grainy} --frames 1-3 -o run.#.exr")
        self.succeed(f"{grainy} --frames 3 -o alone.exr")
        self.succeed(f"{grainy} --frames 27 -o again.exr")
        self.succeed(f"{grainy} --frames 3 --set seed=2 -o other.exr")
        self.assert_same_pixels("run.3.exr", "alone.exr")
        self.assert_same_pixels("run.3.exr", "again.exr")
        for name in ["run.2.exr", "other.exr"]:
            self.assertGreater(np.mean(pixels(name) != pixels("run.3.exr")), 0.5)


class Extends(Case):
    def test_a_chain_overrides_key_by_key_and_keeps_each_files_paths(self):
        write("cuts/a.yaml", "extends: ../shot.yaml\nseed: 5\ncamera: {blur_percent: 9}\n")
        write("b.yaml", "extends: cuts/a.yaml\npreset: drizzle\n"
                        "camera: {f_stop: 9, blur_percent: null}\n")
        self.succeed("preview b.yaml --set rain.pre_roll_s=1 -o chain.exr")
        self.succeed("preview shot.yaml --set seed=5 --set preset=drizzle --set camera.f_stop=9 "
                     "--set rain.pre_roll_s=1 -o flat.exr")
        self.assert_same_pixels("chain.exr", "flat.exr")

    def test_set_reaches_an_inherited_list_and_can_choose_the_base(self):
        write("hero.yaml", "extends: shot.yaml\nheroes: [{position_mm: [3, 4]}]\n")
        write("a.yaml", "extends: missing.yaml\n")
        self.succeed("preview a.yaml --set heroes.0.radius_mm=3 --set extends=hero.yaml -o d.csv")
        (hero,) = (drop for drop in drops("d.csv") if drop["id"] == "1")
        self.assertAlmostEqual(float(hero["x_mm"]), 3, delta=0.1)
        self.assertAlmostEqual(float(hero["radius_mm"]), 3, delta=0.3)

    def test_errors_name_the_file_and_line_at_fault(self):
        write("a.yaml", "seed: 2\nextends: b.yaml\n")
        self.assertRegex(self.refuse("preview a.yaml"), r"^a.yaml:2:.*b.yaml")
        write("b.yaml", "\n\nextends: ./a.yaml\n")
        self.assertRegex(self.refuse("preview a.yaml"), r"^b.yaml:3:.*circle")
        write("b.yaml", "\n\n\ncamera: {f_stop: 0}\n")
        self.assertRegex(self.refuse("preview a.yaml"), r"^b.yaml:4:.*f_stop")

    def test_a_base_is_an_input(self):
        write("a.yaml", "extends: shot.yaml\n")
        self.assertIn("shot.yaml", self.refuse("preview a.yaml --stats shot.yaml"))
        self.succeed("render a.yaml -o f.#.png")
        self.assertIn("4 kept", self.succeed("render shot.yaml --resume -o f.#.png").stderr)
        write("shot.yaml", Path("shot.yaml").read_text() + "seed: 2\n")
        self.assertIn("4 stale", self.succeed("render a.yaml --resume -o f.#.png").stderr)


class Sequences(Case):
    def setUp(self):
        super().setUp()
        write("base.yaml", "extends: shot.yaml\nframes: 1-6\npane: {size_mm: [90, 60]}\n")
        write("a.yaml", "extends: base.yaml\nframes: 1-3\ncamera: {yaw_deg: 20}\n")
        write("b.yaml", "extends: base.yaml\nframes: 4-6\ncamera: {distance_mm: 40}\n")

    def test_each_frame_is_that_of_its_cut_and_the_water_is_the_bases(self):
        self.succeed("render b.yaml a.yaml -o all/f.#.png -o all/d.#.csv")
        for cut in "ab":
            self.succeed(f"render {cut}.yaml -o each/f.#.png")
        for frame in range(1, 7):
            self.assert_same_pixels(f"all/f.{frame}.png", f"each/f.{frame}.png")
        self.succeed("render base.yaml -o d.#.csv")
        for frame in [2, 5]:
            middle = [drop for drop in drops_on_pane(f"all/d.{frame}.csv")
                      if abs(float(drop["x_mm"])) < 10 and abs(float(drop["y_mm"])) < 6]
            self.assertTrue(middle)
            in_base = drops_on_pane(f"d.{frame}.csv")
            self.assertEqual([drop for drop in middle if drop not in in_base], [])

    def test_cuts_to_scenes_alone_show_those_scenes(self):
        for cut, frames, x in [("c", "4-7", -1), ("d", "8-11", 1)]:
            write(f"{cut}.rt", f"A 0.2 255,255,255\nC 0,0,-5 0,0,1 60\nL 0,5,-5 0.8\n"
                               f"sp {x},0,0 2 255,0,0\n")
            write(f"{cut}.yaml", f"frames: {frames}\nscene: {{file: {cut}.rt}}\n")
        size = "--set resolution=[64,36]"
        self.succeed(f"render a.yaml c.yaml d.yaml {size} -o all/f.#.png -o all.mp4")
        for cut in "acd":
            self.succeed(f"render {cut}.yaml {size} -o each/f.#.png")
        for frame in range(1, 12):
            self.assert_same_pixels(f"all/f.{frame}.png", f"each/f.{frame}.png")

    def test_resume_renders_only_the_cut_that_changed(self):
        command = "render a.yaml b.yaml --resume -o f/f.#.png"
        self.succeed(command)
        before = contents("f")
        write("b.yaml", Path("b.yaml").read_text().replace("40", "50"))
        self.assertIn("3 kept, 0 missing, 0 damaged, 3 stale", self.succeed(command).stderr)
        self.assertEqual([name for name, data in contents("f").items() if data != before[name]],
                         ["f.4.png", "f.5.png", "f.6.png"])

    def test_one_movie_has_every_frame_and_the_sound(self):
        self.succeed("render a.yaml b.yaml")
        self.assertEqual(probe("out/sequence.mp4")["nb_read_frames"], "6")
        self.assertIn("1 kept", self.succeed("render a.yaml b.yaml --resume").stderr)
        subprocess.check_call("ffmpeg -v error -f lavfi -i sine=d=1 s.wav".split())
        write("base.yaml", Path("base.yaml").read_text() + "output: {audio: s.wav}\n")
        self.succeed("render a.yaml b.yaml -o a.mov")
        (sound,) = json.loads(subprocess.check_output(
            "ffprobe -v error -select_streams a -show_streams -of json a.mov".split()))["streams"]
        self.assertAlmostEqual(float(sound["duration"]), 6 / 24, delta=0.025)

    def test_cuts_that_cannot_share_a_movie_are_refused(self):
        self.assertIn("also has frames 1-3", self.refuse("render a.yaml base.yaml"))
        self.assertIn("no cut has frames 7", self.refuse("render a.yaml b.yaml --frames 5-7"))
        write("c.yaml", "extends: b.yaml\nfps: 25\n")
        self.assertRegex(self.refuse("render a.yaml c.yaml"), "^c.yaml.*same fps")

    def test_the_example_renders_in_one_command(self):
        self.succeed("render --set resolution=64x36 --set rain.pre_roll_s=0 --frames 80,81,161 "
                     "-o a.mp4", *sorted((ROOT / "shots/sequence").glob("cut*.yaml")))
        self.assertEqual(probe("a.mp4")["nb_read_frames"], "3")


class Plates(Case):
    def test_a_plate_with_a_field_of_view_zooms_and_turns_with_the_camera(self):
        plate = np.zeros((360, 640, 3))
        plate[172:188, 352:368] = 255
        write_picture("plate.png", plate)
        bearing = math.atan(40 / 320)
        write("a.yaml", "extends: shot.yaml\nbackground: {field_of_view_deg: 90}\n"
                        "render: {shutter_deg: 0}\n"
                        "camera: {focal_length_mm: {1: 50, 2: 80}, yaw_deg: {2: 0, 3: 12}}\n")
        self.succeed(f"render a.yaml {DRY} -o f.#.exr")
        for frame, focal_length, yaw in [(1, 50, 0), (2, 80, 0), (3, 80, 12)]:
            expected = math.tan(bearing - math.radians(yaw)) * focal_length / 36 * WIDTH
            np.testing.assert_allclose(centre_of(pixels(f"f.{frame}.exr")[..., 1]), [expected, 0],
                                       atol=0.3)

    def test_the_first_frame_to_leave_the_plate_is_named(self):
        write_picture("around.png", np.full((8, 16, 3), 90))
        own = "background: {field_of_view_deg: 45}\ncamera: "
        for keys in ["background: {pan_deg: {2: 0, 3: 9}}\ncamera: {yaw_deg: {2: 0, 3: 9}}",
                     "background: {tilt_deg: {2: 0, 3: 3}}",
                     own + "{yaw_deg: {2: 0, 3: 5}}", own + "{pitch_deg: {2: 0, 3: -5}}",
                     own + "{roll_deg: {2: 0, 3: 20}}", own + "{focal_length_mm: {2: 50, 3: 40}}"]:
            with self.subTest(keys):
                write("a.yaml", f"extends: shot.yaml\n{keys}\n")
                message = self.refuse("render a.yaml")
                self.assertRegex(message, r"^a.yaml:2:.*frame 3 looks beyond")
                degrees = message.split("field_of_view_deg to ")[1].split()[0]
                for remedy in ["--frames 1-2", "--set background.surround=around.png",
                               f"--set background.field_of_view_deg={degrees}"]:
                    self.succeed(f"render a.yaml {DRY} {remedy} -o f.#.png")


class Poses(Case):
    def test_yaw_and_pitch_are_limited_together_and_between_keyframes(self):
        self.succeed(f"preview shot.yaml {DRY} --set camera.yaw_deg=75 --set pane.size_mm=[90,60]")
        write("a.yaml", "extends: shot.yaml\ncamera:\n  yaw_deg: {1: {value: 74, ease: in}, 9: 0}\n"
                        "  pitch_deg: {1: {value: 0, ease: hold}, 2: {value: 45, ease: hold}}\n")
        self.assertRegex(self.refuse("preview a.yaml"), r"^a.yaml:3:.*at frame 2, .*most is 75")
        write("a.yaml", "extends: shot.yaml\ncamera:\n"
                        "  yaw_deg: {1: {value: 74, ease: in}, 9: 60}\n"
                        "  pitch_deg: {1: {value: 0, ease: out}, 9: 58}\n")
        self.assertRegex(self.refuse("preview a.yaml"), r"at frame [2-8][.\d]*, .*most is 75")

    def test_the_lens_must_clear_the_glass_at_a_slant(self):
        close = "preview shot.yaml --set camera.distance_mm=6 --set camera.focal_length_mm=2"
        self.succeed(close)
        self.assertIn("cover glass", self.refuse(f"{close} --set camera.yaw_deg=50"))

    def test_a_drop_on_a_cover_glass_is_seen(self):
        write("drop.csv", "x_mm,y_mm,radius_mm,contact_angle_deg\n1,0,0.5,60\n")
        write("a.yaml", "extends: shot.yaml\npane: {thickness_mm: 0.5}\n"
                        "drops: {file: drop.csv, frozen: true}\ncamera: {focal_length_mm: 2, "
                        "sensor_width_mm: 3.6, f_stop: 8, distance_mm: 3}\n")
        self.succeed("preview a.yaml --pass mask=mask.exr")
        x, y = centre_of(pixels("mask.exr")[..., 0])
        self.assertAlmostEqual(x, 1 / (2.5 + 0.5 / 1.56) * 2 / 3.6 * WIDTH, delta=0.5)
        self.assertAlmostEqual(y, 0, delta=0.3)


class Mattes(Case):
    def setUp(self):
        super().setUp()
        spot = np.zeros((HEIGHT, WIDTH, 3))
        spot[8:16, 40:48] = 255
        write_picture("spot.png", spot)

    def test_a_wipe_lies_where_it_was_first_seen_and_stays_on_the_glass(self):
        write("a.yaml", "extends: shot.yaml\nrender: {shutter_deg: 0}\nfog: {amount: 1}\n"
                        "camera: {yaw_deg: {1: 40, 2: 0}, aim_mm: [10, 0]}\n")
        for name, key in [("clear", "amount=0"), ("whole", "amount=1"), ("wiped", "wipe=spot.png")]:
            self.succeed(f"render a.yaml {DRY} --frames 1-2 --set fog.{key} -o {name}.#.exr")

        def wiped_centre(frame):
            clear, whole, wiped = (pixels(f"{name}.{frame}.exr")[..., :3]
                                   for name in ["clear", "whole", "wiped"])
            return centre_of(np.abs(wiped - whole).sum(axis=2) / np.abs(clear - whole).sum(axis=2))

        first, second = wiped_centre(1), wiped_centre(2)
        np.testing.assert_allclose(first, [12, -6], atol=0.2)
        # The ray through the spot meets the pane here, in units of the camera's distance.
        x, y = np.array([12, -6]) * 2 * HALF_WIDTH / WIDTH
        depth = math.cos(math.radians(40)) - x * math.sin(math.radians(40))
        on_pane = np.array([x, y * math.cos(math.radians(40))]) / depth
        np.testing.assert_allclose(second, on_pane * WIDTH / (2 * HALF_WIDTH), atol=0.6)

    def test_a_rain_matte_stays_with_the_camera_of_the_file_that_names_it(self):
        write("base.yaml", "extends: shot.yaml\npane: {size_mm: [70, 50]}\n"
                           "rain: {matte: spot.png, rate_mm_per_hour: 60}\n")
        write("a.yaml", "extends: base.yaml\ncamera: {yaw_deg: 30, distance_mm: 120}\n")
        self.succeed("preview base.yaml -o base.csv")
        self.succeed("preview a.yaml -o a.csv")
        self.assertTrue(drops("base.csv"))
        self.assertEqual(drops_on_pane("a.csv"), drops_on_pane("base.csv"))

    def test_resume_notices_that_an_inherited_matte_has_moved(self):
        write("base.yaml", "extends: shot.yaml\nfog: {amount: 1, wipe: spot.png}\n")
        write("a.yaml", "extends: base.yaml\ncamera: {yaw_deg: 5}\n")
        command = f"render a.yaml {DRY} --frames 1 --resume -o a.png"
        self.succeed(command)
        write("base.yaml", Path("base.yaml").read_text() + "camera: {yaw_deg: 20}\n")
        self.assertIn("1 stale", self.succeed(command).stderr)
