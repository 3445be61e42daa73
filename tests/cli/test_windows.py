from pathlib import Path

import numpy as np

from case import Case, drops, pixels, write_picture

WIDTH, HEIGHT, FOCAL = 240, 160, 240 * 35 / 36
GLASS_MM = (90, 60)
CORNERS = "[[40, 20], [190, 36], [190, 124], [40, 140]]"
ROOM = f"""\
frames: 1-4
background: {{image: room.png}}
window: {{corners: {CORNERS}, width_mm: 90}}
rain: {{pre_roll_s: 2}}
"""
FROZEN = [(-30, 15), (25, 18), (-24, -16), (32, -12)]


def seen_at(point_mm, frame):
    """The pixel of a point of the glass, from a camera that swings round it and rolls."""
    yaw, roll = np.radians(10 + 9 * frame), np.radians(2 * frame)
    x, y = point_mm
    x, z = x * np.cos(yaw) + 2 * frame, 150 + x * np.sin(yaw) - 4 * frame
    x, y = x * np.cos(roll) - y * np.sin(roll), x * np.sin(roll) + y * np.cos(roll)
    return WIDTH / 2 + FOCAL * x / z, HEIGHT / 2 - FOCAL * y / z


def corners_at(frame):
    x, y = GLASS_MM[0] / 2, GLASS_MM[1] / 2
    return [seen_at(corner, frame) for corner in ((-x, y), (x, y), (x, -y), (-x, -y))]


def within(corners):
    y, x = np.mgrid[:HEIGHT, :WIDTH] + 0.5
    edges = zip(corners, corners[1:] + corners[:1])
    return np.all([(b[0] - a[0]) * (y - a[1]) > (b[1] - a[1]) * (x - a[0]) for a, b in edges], 0)


def noise(seed):
    return np.random.RandomState(seed).randint(0, 256, (HEIGHT, WIDTH, 3))


def view():
    y, x = np.mgrid[:HEIGHT, :WIDTH]
    return np.stack([40 + x * 0.6, 220 - y, 60 + 120 * (y < 80)], axis=2)


def levels(path):
    return np.round(255 * pixels(path)).astype(int)


class Windows(Case):
    def setUp(self):
        super().setUp()
        write_picture("room.png", noise(1))
        Path("room.yaml").write_text(ROOM)

    def film(self, room_seed):
        """A moving plate, with a soft-edged post that crosses the window."""
        mattes = []
        for frame in range(1, 5):
            post = np.clip(np.abs(np.arange(WIDTH) - 108 - 3 * frame) / 2 - 2, 0, 1)
            matte = (within(corners_at(frame)) * post)[..., None]
            write_picture(f"plate/{frame}.png", view() * matte + noise(room_seed) * (1 - matte))
            write_picture(f"matte/{frame}.png", np.repeat(255 * matte, 3, axis=2))
            mattes.append(matte[..., 0])
        Path("track.csv").write_text("frame,x1,y1,x2,y2,x3,y3,x4,y4\n" + "".join(
            ",".join(map(str, [frame, *np.ravel(corners_at(frame))])) + "\n"
            for frame in range(1, 5)))
        Path("moving.yaml").write_text(
            "background: {image: plate}\ncamera: {focal_length_mm: 35}\n"
            "window: {track: track.csv, matte: matte, width_mm: 90}\nrain: {pre_roll_s: 2}\n")
        return mattes

    def test_resting_drops_stay_on_their_place_on_tracked_glass(self):
        self.film(1)
        Path("drops.csv").write_text("x_mm,y_mm,radius_mm,contact_angle_deg\n" +
                                     "".join(f"{x},{y},2,30\n" for x, y in FROZEN))
        self.succeed("render moving.yaml", "--set", "drops={file: drops.csv, frozen: true}",
                     "--set", "render.shutter_deg=0", "--pass", "mask=mask/#.png")
        y, x = np.mgrid[:HEIGHT, :WIDTH] + 0.5
        for frame in range(1, 5):
            mask = pixels(f"mask/{frame}.png")[..., 0]
            for place in (seen_at(drop, frame) for drop in FROZEN):
                weight = mask * (np.hypot(x - place[0], y - place[1]) < 8)
                self.assertGreater(weight.sum(), 10)
                centre = np.array([(weight * x).sum(), (weight * y).sum()]) / weight.sum()
                self.assertLess(np.linalg.norm(centre - place), 0.5, f"frame {frame}")

    def test_the_room_is_unchanged_and_repainting_it_changes_no_drop(self):
        for more in ("", "--set fog.amount=0.5 --set camera.f_stop=2 --set camera.bloom=0.2 "
                         "--set camera.grain=1 --set pane.tint=[1,0.5,0.5]",
                     "--set preset=storm --set weather.lightning_frames=3"):
            glass = []
            for room_seed in (1, 2):
                mattes = self.film(room_seed)
                self.succeed(f"render moving.yaml {more} -o out/#.png")
                for frame, matte in enumerate(mattes, 1):
                    change = levels(f"out/{frame}.png") - levels(f"plate/{frame}.png")
                    self.assertFalse(change[matte == 0].any())
                    self.assertGreater(np.abs(change[matte == 1]).max(), 30)
                glass.append(levels("out/4.png")[mattes[3] == 1])
            np.testing.assert_array_equal(*glass)

    def test_dry_glass_returns_the_plate(self):
        self.succeed("preview room.yaml --set rain.rate_mm_per_hour=0 -o dry.png")
        self.assert_same_pixels("dry.png", "room.png")

    def test_a_frame_alone_equals_that_frame_in_a_run(self):
        self.succeed("render room.yaml --set rain.rate_mm_per_hour=40 -o run/#.png")
        self.succeed("preview room.yaml --set rain.rate_mm_per_hour=40 --frame 4 -o alone.png")
        self.assert_same_pixels("run/4.png", "alone.png")
        self.assert_other_pixels("run/3.png", "alone.png")

    def test_the_passes_add_up_to_the_picture_and_stop_at_the_glass(self):
        self.film(1)
        passes = " ".join(f"--pass {name}={name}.exr" for name in ("water", "dry", "bloom", "mask"))
        self.succeed(f"preview moving.yaml -o picture.exr {passes}")
        water, dry, bloom = (pixels(f"{name}.exr") for name in ("water", "dry", "bloom"))
        np.testing.assert_allclose(water[..., :3] + (1 - water[..., 3:]) * dry + bloom,
                                   pixels("picture.exr"), atol=0.005)
        self.assertFalse(pixels("mask.exr")[pixels("matte/1.png")[..., :1] == 0].any())

    def test_another_outside_replaces_a_green_screen(self):
        matte = self.film(1)[0]
        green = (matte[..., None] * [0, 1, 0]) ** (1 / 2.2) * 255
        write_picture("green.png", green)
        write_picture("red.png", np.full((9, 16, 3), (200, 0, 0)))
        self.succeed("preview room.yaml --set background.image=green.png --set "
                     "window.matte=matte/1.png --set window.outside=red.png -o out.png")
        self.assertLess(levels("out.png")[matte == 1][:, 1].max(), 8)
        self.assertEqual(np.median(levels("out.png")[matte == 1][:, 0]), 200)

    def test_a_window_in_a_side_wall_has_water(self):
        self.succeed("preview room.yaml --set window.corners=[[0,0],[60,40],[60,120],[0,160]] "
                     "--pass mask=mask.png")
        mask = pixels("mask.png")
        self.assertGreater(mask[50:110, :58].mean(), 0.03)
        self.assertFalse(mask[:, 61:].any())

    def test_small_glass_simulates_little(self):
        self.succeed("preview room.yaml --set window.width_mm=300 -o all.csv")
        write_picture("part.png", 255 * np.repeat(within(
            [(40, 20), (70, 20), (70, 60), (40, 60)])[..., None], 3, axis=2))
        self.succeed("preview room.yaml --set window.width_mm=300 --set window.matte=part.png "
                     "-o part.csv")
        self.assertLess(len(drops("part.csv")), len(drops("all.csv")) / 4)

    def test_corners_that_are_no_rectangle_are_refused_with_their_line(self):
        for corners, cause in (("[[0, 0], [99, 0], [0, 99], [99, 99]]", "cross"),
                               ("[[0, 99], [99, 99], [99, 0], [0, 0]]", "anticlockwise"),
                               ("[[0, 0], [99, 0], [20, 20], [0, 99]]", "inside the other"),
                               ("[[0, 0], [50, 0], [99, 0], [0, 99]]", "one line"),
                               ("[[100, 0], [200, 0], [100, 60], [0, 60]]", "meet at"),
                               ("[[0, 99], [0, 0], [99, 0], [99, 99]]", "sideways"),
                               ("[[0, 0], [99, 0], [99, 99]]", "four points"),
                               (f"{{1: {CORNERS}, 4: [[0, 0], [99, 0], [0, 99], [99, 99]]}}",
                                "at frame")):
            Path("room.yaml").write_text(ROOM.replace(CORNERS, corners))
            self.assertRegex(self.refuse("preview room.yaml"), f"room.yaml:3:.*{cause}")

    def test_a_track_and_a_matte_must_fit_the_plate(self):
        self.film(1)
        self.assertIn("track has frames 1-4", self.refuse(
            "preview moving.yaml --set frames=1-6 --set background.run_out=hold"))
        self.assertIn("not the shape",
                      self.refuse("preview room.yaml --set window.matte=plate.png"))
        write_picture("white.png", np.full((HEIGHT, WIDTH, 3), 255))
        self.assertIn("inverted", self.refuse(
            "preview room.yaml --set window.corners=[[0,0],[60,40],[60,120],[0,160]] "
            "--set window.matte=white.png"))
        with open("track.csv", "a") as track:
            track.write("5,0,0,99,0,0,99,99,99\n")
        self.assertRegex(self.refuse("preview moving.yaml"), "track.csv:6.*cross")

    def test_init_starts_a_room(self):
        self.film(1)
        self.succeed("init new.yaml --background room.png --matte matte/1.png")
        self.succeed("preview new.yaml --set rain.pre_roll_s=1")
        change = levels("out/new.png") - levels("room.png")
        self.assertTrue(change.any())
        self.assertFalse(change[pixels("matte/1.png") == 0].any())
