"""Mattes that are stills, sequences and movies, and plates that are numbered from timecode."""

import shutil
import subprocess
from pathlib import Path

import numpy as np

from case import HEIGHT, WIDTH, Case, drops, pixels, recorded_shot, write_picture

FOGGED = "--set fog.amount=0.9 --set rain.rate_mm_per_hour=0 --set camera.blur_percent=0"


def stroke(columns, channels=3):
    values = np.zeros((HEIGHT, WIDTH, channels))
    values[:, :columns, 3 if channels == 4 else slice(3)] = 255
    return values


class Wipes(Case):
    def wiped_columns(self, wipe, frame=1, more=""):
        self.succeed(f"preview shot.yaml {FOGGED} --set fog.amount=0 -o clear.exr")
        self.succeed(f"preview shot.yaml {FOGGED} {more} --frame {frame} -o a.exr --set",
                     f"fog.wipe='{wipe}'")
        error = np.abs(pixels("a.exr") - pixels("clear.exr")).mean(axis=(0, 2))
        return int((error < 0.06).sum())

    def test_writing_appears_stroke_by_stroke_and_then_stays(self):
        for frame in range(1, 4):
            write_picture(f"wipe/w.{frame}.png", stroke(16 * frame))
        subprocess.check_call("ffmpeg -v error -r 24 -i wipe/w.%d.png -c:v png wipe.mov".split())
        for wipe in ["wipe/w.#.png", "wipe", "wipe.mov"]:
            self.assertEqual([self.wiped_columns(wipe, frame) for frame in range(1, 5)],
                             [16, 32, 48, 48], wipe)
        self.assertEqual(self.wiped_columns("wipe.mov", 1002, "--set frames=1001-1004"), 32)

    def test_black_on_transparency_is_its_alpha_but_opaque_black_is_nothing(self):
        write_picture("letters.png", stroke(20, channels=4))
        self.assertEqual(self.wiped_columns("letters.png"), 20)
        write_picture("black.png", stroke(WIDTH, channels=4))
        self.assertEqual(self.wiped_columns("black.png"), 0)

    def test_resume_renders_again_only_the_frame_whose_picture_changed(self):
        for frame in range(1, 5):
            write_picture(f"wipe/w.{frame}.png", stroke(8 * frame))
        command = f"render shot.yaml {FOGGED} --set fog.wipe=wipe --resume -o f.#.png"
        self.succeed(command)
        write_picture("wipe/w.3.png", stroke(1))
        self.assertIn("3 kept, 0 missing, 0 damaged, 1 stale", self.succeed(command).stderr)


class RainMattes(Case):
    def test_a_window_shaped_matte_keeps_its_runners(self):
        matte = stroke(0)
        matte[6:-6, 8:-8] = 255
        write_picture("matte.png", matte)

        def runners(more):
            self.succeed("render shot.yaml --set camera.distance_mm=160 --set rain.runners=4 "
                         f"--set fps=2 --set frames=1-60 {more} -o d.#.csv")
            return len({row["id"] for frame in range(1, 61) for row in drops(f"d.{frame}.csv")
                        if 2 ** 21 <= int(row["id"]) < 2 ** 21 + 2 ** 19
                        and abs(float(row["x_mm"])) < 35 and abs(float(row["y_mm"])) < 16})
        open_glass = runners("")
        self.assertGreater(open_glass, 20)
        self.assertGreater(runners("--set rain.matte=matte.png"), 0.7 * open_glass)

    def test_rain_lands_where_each_frame_of_the_matte_lets_it(self):
        write_picture("matte/m.1.png", stroke(0))
        write_picture("matte/m.2.png", stroke(0))
        write_picture("matte/m.3.png", stroke(WIDTH // 2))
        more = "--set rain.matte=matte --set rain.rate_mm_per_hour=100 --set rain.runners=0"
        self.succeed(f"render shot.yaml {more} --frames 1-9 -o d.#.csv")
        self.assertEqual(drops("d.2.csv"), [])
        self.assertGreater(len(drops("d.3.csv")), 0)
        self.assertLess(max(float(drop["x_mm"]) for drop in drops("d.9.csv")), 0.5)
        self.succeed(f"render shot.yaml {more} --frames 9 -o alone.csv")
        self.assertEqual(drops("alone.csv"), drops("d.9.csv"))


class Timecode(Case):
    def add_frames(self, numbers):
        Path("plate").mkdir(exist_ok=True)
        for number in numbers:
            shutil.copy("plate.png", f"plate/f.{number}.png")

    def test_a_late_plate_starts_its_rain_late_and_handles_change_no_frame(self):
        Path("late.yaml").write_text("camera: {distance_mm: 80}\nbackground: {image: plate}\n"
                                     "heroes: [{radius_mm: 2}]\n")
        self.add_frames(range(864000, 864003))
        self.succeed("render late.yaml -o a.#.exr -o a.#.csv")
        self.assertIn("1", [drop["id"] for drop in drops("a.864000.csv")])
        start = recorded_shot("a.864000.exr").split("start_frame:")[1].split()[0]
        self.assertIn(864000 - int(start), range(240, 24 * 70))

        self.succeed("render late.yaml --frames 863990-864001 --set background.run_out=hold "
                     "-o b.#.exr")
        self.add_frames(range(863976, 864000))
        self.succeed("render late.yaml -o c.#.exr")
        for other in "bc":
            self.assert_same_pixels("a.864001.exr", f"{other}.864001.exr")

    def test_init_writes_the_start_down(self):
        self.add_frames([864000, 864001])
        self.succeed("init a.yaml --background plate")
        self.assertIn("start_frame: 863040", Path("a.yaml").read_text())
