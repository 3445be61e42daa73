import json
from pathlib import Path

import numpy as np
import OpenImageIO as oiio

from case import Case, pixels, recorded_shot

RT = """\
R 48 32
A 0.4 255,255,255
C 0,0,9 0,0,-1 60
L 5,9,9 0.5
sp -2,0,0 3 200,40,40
cy 2,0,0 0,1,0 2 2 40,200,40
"""
COURSE = {
    "camera": {"type": "perspective", "eye": [0, 0, 3], "look": [0, 0, -1], "up": [0, 1, 0],
               "focal_length": 1, "width": 2, "height": 1},
    "materials": [{"name": "m", "ka": [9, 5, 1], "kd": [0, 0, 0], "ks": [0, 0, 0],
                   "km": [0, 0, 0], "phong_exponent": 1}],
    "lights": [],
    "objects": [{"type": "soup", "stl": "part.stl", "material": "m"}],
}
STL = ("solid\nfacet normal 0 0 1 outer loop vertex -1 -1 0 vertex 1 -1 0 vertex 0 1 0 "
       "endloop endfacet\nendsolid\n")
WINDOW = "resolution: [64, 36]\nframes: 1-2\nrain: {pre_roll_s: 1}\n"
DRY = "rain: {rate_mm_per_hour: 0}\npane: {thickness_mm: 0}\n"


class Scenes(Case):
    def setUp(self):
        super().setUp()
        Path("room.RT").write_text(RT)
        Path("course.json").write_text(json.dumps(COURSE))
        Path("part.stl").write_text(STL)

    def test_an_imported_scene_is_one_frame_of_its_own_size(self):
        self.succeed("render room.RT -o a.png")
        self.assertEqual(pixels("a.png").shape, (32, 48, 3))
        self.succeed("preview course.json --scale 0.05")
        self.assertEqual(pixels("out/course.png").shape, (48, 96, 3))

    def test_display_values_reach_a_png_unchanged_and_an_exr_decoded(self):
        Path("flat.rt").write_text("R 32 32\nA 0.5 255,255,255\nC 0,0,1 0,0,-1 60\n"
                                   "pl 0,0,0 0,0,1 255,101,0\n")
        self.succeed("preview flat.rt --set scene.ambient=[0.95,0.4,0] -o a.png -o a.exr")
        self.assertTrue((pixels("a.png", oiio.UINT8) == [242, 40, 0]).all())
        np.testing.assert_allclose(pixels("a.exr")[..., 0], (1.005 / 1.055) ** 2.4, rtol=1e-3)

    def test_each_key_changes_an_imported_scene(self):
        self.succeed("preview room.RT -o plain.png")
        for change in ["--set scene.rt_anchor=base", "--set render.samples=1", "--quality draft",
                       "--set scene.spheres.checker=true", "--set scene.spheres.texture=true",
                       "--set scene.spheres.bump=true", "--set scene.camera.position=[3,3,9]",
                       "--set scene.objects.0.radius=0.5"]:
            with self.subTest(change):
                self.succeed(f"preview room.RT -o changed.png {change}")
                self.assert_other_pixels("changed.png", "plain.png")

    def test_a_shot_replaces_an_imported_material_by_name(self):
        Path("a.yaml").write_text("resolution: [16, 8]\nscene:\n  file: course.json\n"
                                  "  materials: [{name: m, color: [0,0,0], emission: [0,0,1]}]\n")
        self.succeed("render a.yaml -o a.png")
        self.assertEqual(list(pixels("a.png")[4, 8]), [0, 0, 1])

    def test_a_still_scene_repeats_and_an_animated_one_moves(self):
        self.succeed("render room.RT --frames 1-6 -o still.#.png -o still.mp4")
        self.assert_same_pixels("still.1.png", "still.6.png")
        moving = "scene.camera.position={1: [0,0,9], 6: [4,0,9]}"
        self.succeed("render room.RT --frames 1,6 -o moving.#.png --set", moving)
        self.assert_same_pixels("moving.1.png", "still.1.png")
        self.assert_other_pixels("moving.6.png", "still.1.png")

    def test_what_means_nothing_is_refused(self):
        for words, cause in [("--set rain.rate_mm_per_hour=5", '"rain" means nothing'),
                             ("--set passes=[mask]", '"passes" means nothing'),
                             ("--set camera.f_stop=2", '"camera" means nothing'),
                             ("--pass mask=m.png", '"output.passes" means nothing'),
                             ("-o a.csv", "no drop table")]:
            with self.subTest(words):
                self.assertIn(cause, self.refuse(f"preview room.RT {words}"))
        self.assertRegex(self.refuse("preview shot.yaml --set background.scene=room.RT"),
                         r'^shot.yaml:4:\d+: "background.image" means nothing')

    def test_a_fault_in_a_shots_scene_is_located(self):
        for keys, cause in [("file: none.rt", "there is no file"), ("file: a.yaml", "circle"),
                            ("objects: [{shape: mesh, file: none.stl}]", "there is no file"),
                            ("objects: [{material: tin}]", "unknown material")]:
            with self.subTest(keys):
                Path("a.yaml").write_text(f"scene:\n  {keys}\n")
                self.assertRegex(self.refuse("preview a.yaml"), rf"^a.yaml:2:\d+: .*{cause}")

    def test_a_file_that_the_scene_reads_is_not_overwritten(self):
        Path("sky.yaml").write_text("scene: {sky: {image: plate.png}}\n")
        Path("a.yaml").write_text(WINDOW + "background: {scene: sky.yaml}\n")
        self.assertIn("plate.png", self.refuse("preview a.yaml -o plate.png"))

    def test_the_recorded_shot_gives_the_same_picture(self):
        Path("a.yaml").write_text(WINDOW + "background: {scene: room.RT}\n")
        for shot in ("room.RT", "a.yaml"):
            with self.subTest(shot):
                self.succeed(f"preview {shot} -o a.exr --set scene.rt_anchor=base "
                             "--set scene.lights.0.intensity=9")
                Path("again.yaml").write_text(recorded_shot("a.exr"))
                self.succeed("preview again.yaml -o b.exr")
                self.assert_same_pixels("a.exr", "b.exr")

    def test_a_dry_window_focused_at_infinity_shows_the_scene(self):
        Path("room.yaml").write_text("scene: {file: room.RT}\n")
        Path("a.yaml").write_text(DRY + "camera: {focal_length_mm: 18, focus_mm: inf}\n")
        same = "--set resolution=48x32 --set scene.rt_anchor=base --set render.samples=1"
        for scene in ("room.RT", "course.json", "room.yaml"):
            with self.subTest(scene):
                self.succeed(f"preview a.yaml -o a.png {same} --set background.scene={scene}")
                self.succeed(f"preview {scene} -o b.png {same} --set scene.camera.aspect=1.5 "
                             "--set scene.camera.field_of_view_deg=90")
                # Only the window's picture is dithered.
                np.testing.assert_allclose(pixels("a.png"), pixels("b.png"), atol=1.01 / 255)

    def test_a_tiny_lamp_keeps_its_light_as_it_moves_behind_the_window(self):
        Path("a.yaml").write_text(DRY + """\
resolution: [320, 180]
frames: 1-8
background: {own_scene: true}
scene:
  camera: {position: [0, 0, 100], look_at: [0, 0, 0]}
  lights: [{ball_radius: 0.001, position: {1: [0, 0, 0], 8: [1.3, 0.4, 0]}}]
""")
        self.succeed("render a.yaml -o f.#.exr")
        self.assert_other_pixels("f.1.exr", "f.8.exr")
        pixel_angle = 36 / 50 / 320
        light = [pixels(f"f.{n}.exr")[..., 0].sum() * pixel_angle ** 2 for n in range(1, 9)]
        # A ball of radiance 1 / r^2 fills pi r^2 / d^2 steradians. A hundred rays or so meet it.
        np.testing.assert_allclose(light, np.pi / 100 ** 2, rtol=0.05)
