import os
import re
import shlex
import shutil
import subprocess
import unittest
from pathlib import Path

import numpy as np
from benchmark.screen import viewing, wait_until
from case import HEIGHT, RAINSHOT, SHOT, WIDTH, Case, pixels, write_picture

BUILT = Path(RAINSHOT).with_name("rainshot-view").exists()
CENTRE = (640, 360)
SEARCH_BOX = (1450, 46)
FIRST_CONTROL = (1550, 73)
FIRST_DIAMOND = (1470, 73)
SCENE = "R 64 36\nA 0.3 255,255,255\nC 0,0,-5 0,0,1 60\nL 3,3,-5 0.7\nsp 0,0,0 3 255,80,80\n"


def save_as_an_editor_does(text):
    Path("shot.new").write_text(text)
    os.replace("shot.new", "shot.yaml")


class NoWindow(Case):
    def test_without_the_viewer_it_suggests_preview(self):
        alone = shutil.copy(RAINSHOT, ".")
        result = subprocess.run([alone, "view", "shot.yaml"], capture_output=True, text=True)
        self.assertEqual(result.returncode, 1)
        self.assertRegex(result.stderr, "cannot start the viewer.*rainshot preview")

    @unittest.skipUnless(BUILT, "the viewer is not built")
    def test_without_a_display_it_suggests_preview(self):
        result = subprocess.run([RAINSHOT, "view", "shot.yaml"], env={"DISPLAY": ""},
                                capture_output=True, text=True)
        self.assertEqual(result.returncode, 1)
        self.assertRegex(result.stderr, "no display.*rainshot preview")

    def test_the_main_program_loads_no_display_library(self):
        self.assertNotIn(b"libSDL2", Path(RAINSHOT).read_bytes())


@unittest.skipUnless(BUILT and shutil.which("Xvfb") and shutil.which("xdotool"),
                     "needs the viewer, Xvfb and xdotool")
class Window(Case):
    def open(self, *arguments):
        self.screen = self.enterContext(viewing(RAINSHOT, *arguments))
        self.screen.press("1")

    def await_picture_of(self, words, *paths):
        """Until the screen holds exactly what `preview` writes."""
        self.succeed(f"preview {words}", *paths)
        wanted = pixels("wanted.png")
        left, top = CENTRE[0] - WIDTH // 2, CENTRE[1] - HEIGHT // 2

        def shown():
            self.screen.photograph("screen.bmp")
            picture = pixels("screen.bmp")[top:top + HEIGHT, left:left + WIDTH, :3]
            return np.all(picture == wanted)
        wait_until(shown, lambda: f"the window is not {words}: {self.screen.title()}")

    def await_shot(self, frame=1):
        self.await_picture_of(f"shot.yaml -o wanted.png --frame {frame}")

    def test_it_plays_steps_back_and_saves_the_frame_that_preview_writes(self):
        Path("shot.yaml").write_text(SHOT.replace("1-4", "1-2000"))
        self.open("shot.yaml")
        self.screen.press("space")
        wait_until(lambda: re.search(r"frame \d\d+ - playing", self.screen.title()),
                   self.screen.title)
        self.screen.press("space", "End", "Left")
        self.await_shot(1999)
        self.screen.click(640, 738)
        wait_until(lambda: re.search(r"frame (9..|10..) - final", self.screen.title()),
                   self.screen.title)
        self.await_shot(self.screen.title().split()[3])
        self.screen.press("Home", "Right", "ctrl+e")
        self.await_shot(2)
        self.screen.press(*"ppppp")
        self.await_picture_of("shot.yaml --frame 2 --pass mask=wanted.png")
        self.screen.press("ctrl+e")
        self.screen.quit()
        self.assert_same_pixels("out/shot.mask.0002.png", "wanted.png")
        self.succeed("preview shot.yaml --frame 2")
        self.assert_same_pixels("out/shot.0002.png", "out/shot.png")

    def test_each_edit_settles_on_what_a_fresh_run_gives(self):
        self.open("shot.yaml")
        for edit in ("seed: 2", "wind: {gusts: 1}", "loop: true\nfps: 4", "render: {samples: 2}",
                     "fog: {amount: 0.6, wipe: plate.png}"):
            save_as_an_editor_does(SHOT + edit)
            self.await_shot()
        write_picture("new.png", np.random.RandomState(2).randint(0, 256, (HEIGHT, WIDTH, 3)))
        os.replace("new.png", "plate.png")
        self.await_shot()
        Path("shot.yaml").write_text(SHOT.replace("80}", "80, f_stop: 11}"))
        self.await_shot()
        self.screen.quit()

    def test_a_broken_file_keeps_its_text_and_the_last_picture(self):
        shutil.copy("shot.yaml", "good.yaml")
        self.open("shot.yaml")
        self.screen.click(*CENTRE)
        self.screen.await_title("shot.yaml*")
        save_as_an_editor_does(SHOT + "sede: 2")
        self.screen.await_title("error")
        self.screen.press("ctrl+s", "ctrl+c")
        assert self.screen.viewer.stdout
        flags = shlex.split(self.screen.viewer.stdout.readline())
        self.assertEqual(Path("shot.yaml").read_text(), SHOT + "sede: 2")
        self.await_picture_of("good.yaml -o wanted.png", *flags)
        save_as_an_editor_does(SHOT)
        self.screen.await_title("final")
        self.screen.quit()

    def test_a_typed_value_and_a_hero_are_saved_among_the_comments(self):
        text = "# Mine.\n" + SHOT + "seed: 1   # Lucky.\n"
        Path("shot.yaml").write_text(text)
        self.open("shot.yaml", "--set", "seed=3")
        self.screen.click(*SEARCH_BOX)
        self.screen.xdotool("type", "seed")
        self.screen.xdotool("keydown", "ctrl")
        self.screen.click(*FIRST_CONTROL)
        self.screen.xdotool("keyup", "ctrl")
        self.screen.press("7", "Return")
        self.screen.click(*CENTRE)
        self.screen.await_title("shot.yaml*")
        self.screen.press("ctrl+s")
        self.screen.await_title("shot.yaml -")
        saved = Path("shot.yaml").read_text()
        self.assertTrue(saved.startswith(text.replace("seed: 1", "seed: 7")), saved)
        self.assertIn("position_mm: [0.0, 0.0]", saved)
        self.await_shot()
        self.screen.quit()

    def test_a_typed_path_is_saved_from_the_shots_folder(self):
        Path("cuts").mkdir()
        Path("cuts/a.yaml").write_text("extends: ../shot.yaml\n")
        Path("new.png").write_bytes(Path("plate.png").read_bytes())
        self.open("cuts/a.yaml")
        self.screen.click(*SEARCH_BOX)
        self.screen.xdotool("type", "background.image")
        self.screen.click(*FIRST_CONTROL)
        self.screen.xdotool("type", "new.png")
        self.screen.press("Return")
        self.screen.await_title("a.yaml*")
        self.screen.press("ctrl+s")
        self.screen.await_title("a.yaml -")
        self.assertIn("image: '../new.png'", Path("cuts/a.yaml").read_text())
        self.screen.quit()

    def test_a_hero_joins_the_inherited_ones_in_the_file_that_is_open(self):
        base = SHOT + "heroes: [{position_mm: [29, 29]}]\n"
        Path("base.yaml").write_text(base)
        Path("shot.yaml").write_text("extends: base.yaml\ncamera: {yaw_deg: 30, aim_mm: [5, 2]}\n")
        self.open("shot.yaml")
        self.screen.click(*CENTRE)
        self.screen.await_title("shot.yaml*")
        self.screen.press("ctrl+s")
        self.screen.await_title("shot.yaml -")
        self.assertEqual(Path("base.yaml").read_text(), base)
        # The glass bends the axis, so it comes out 0.9 mm short of where it is aimed.
        self.assertRegex(Path("shot.yaml").read_text(), r"9.*9.*\[4.1, 2.0\]")
        Path("base.yaml").write_text(base + "seed: 9\n")
        self.await_shot()
        self.screen.quit()

    def drag(self, start, by):
        # SDL does not notice a pointer that is put in a place, only one that moves.
        self.screen.xdotool(*f"mousemove {start[0]} {start[1]} sleep 0.3 mousedown 1 sleep 0.3 "
                            f"mousemove_relative -- {by[0]} {by[1]} sleep 0.3 mouseup 1".split())

    def saved(self):
        self.screen.await_title("shot.yaml*")
        self.screen.press("ctrl+s")
        self.screen.await_title("shot.yaml -")
        return Path("shot.yaml").read_text()

    def test_a_corner_is_dragged_and_saved(self):
        Path("shot.yaml").write_text(SHOT + "window:\n  width_mm: 50\n"
                                     "  corners: [[4, 4], [60, 4], [60, 32], [4, 32]]  # Mine.\n")
        self.open("shot.yaml")
        self.drag((CENTRE[0] - WIDTH // 2 + 4, CENTRE[1] - HEIGHT // 2 + 4), (0, 3))
        self.assertIn("corners: [[4, 7], [60, 4], [60, 32], [4, 32]]  # Mine.", self.saved())
        self.await_shot()
        self.screen.quit()

    def test_a_hero_is_dragged_and_the_camera_orbited(self):
        Path("shot.yaml").write_text(SHOT + "heroes: [{position_mm: [0, 0]}]\n")
        self.open("shot.yaml")
        self.drag(CENTRE, (20, 0))
        self.assertRegex(self.saved(), r"position_mm: \[17.\d, 0\]")
        self.drag((300, 200), (100, 0))
        self.assertIn("yaw_deg: 28.6", self.saved())
        self.await_shot()
        self.screen.quit()

    def test_the_diamond_sets_and_removes_keyframes(self):
        self.open("shot.yaml")
        self.screen.press("Right")
        self.screen.click(*SEARCH_BOX)
        self.screen.xdotool("type", "F stop")
        self.screen.click(*FIRST_DIAMOND)
        self.assertIn("f_stop: {2: 3.5}", self.saved())
        self.screen.press("End")
        self.screen.xdotool("keydown", "ctrl")
        self.screen.click(*FIRST_CONTROL)
        self.screen.xdotool("keyup", "ctrl")
        self.screen.press("8", "Return")
        self.assertIn("f_stop: {2: 3.5, 4: 8}", self.saved())
        self.screen.press("Down")
        self.screen.await_title("frame 2")
        self.screen.click(*FIRST_DIAMOND)
        self.assertIn("f_stop: {4: 8}", self.saved())
        self.screen.quit()

    def test_a_scenes_camera_keeps_its_keyframes_when_moved(self):
        Path("shot.yaml").write_text("resolution: [64, 36]\nframes: 1-4\nscene:\n"
                                     "  camera: {position: {1: [0, 0, 5], 4: [1, 0, 5]}}\n")
        self.open("shot.yaml")
        self.drag((600, 300), (100, 0))
        self.assertRegex(self.saved(), r"position: \{1: \[-?[1-9][^]]*\], 4: \[1, 0, 5\]\}")
        self.screen.quit()

    def test_a_scene_is_orbited_and_toggled_and_offers_flags(self):
        Path("ball.rt").write_text(SCENE)
        self.open("ball.rt")
        self.drag((600, 300), (100, 40))
        self.screen.press("c", "t", "t", "b", "ctrl+s", "ctrl+c")
        assert self.screen.viewer.stdout
        flags = shlex.split(self.screen.viewer.stdout.readline())
        self.assertRegex(flags[1], r"^scene.camera.position=\[")
        self.assertEqual(flags[3::2], ["scene.spheres.checker=true", "scene.spheres.texture=false",
                                       "scene.spheres.bump=true"])
        self.await_picture_of("ball.rt -o wanted.png", *flags)
        self.assertEqual(shlex.split(self.screen.quit().partition("they are: ")[2]), flags)
        self.assertEqual(Path("ball.rt").read_text(), SCENE)
