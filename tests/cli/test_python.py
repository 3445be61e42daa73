import multiprocessing
import os
import pickle
import subprocess
import threading
import time
from pathlib import Path

import numpy as np
import OpenImageIO as oiio
import rainshot

from case import HEIGHT, WIDTH, Case, drops, pixels

LENS = {"preset": "lens", "seed": 7}


def plate():
    return pixels("plate.png", oiio.UINT8)


def in_a_worker(transform):
    return transform(plate()), rainshot.render({"resolution": [32, 18], **LENS}, threads=2).image


class Python(Case):
    def test_it_gives_the_pixels_and_the_table_of_the_command_line(self):
        self.succeed("render shot.yaml -o f.#.png -o f.#.csv --pass id=id.#.exr")
        frames = list(rainshot.frames(Path("shot.yaml"), passes=["id"]))
        self.assertEqual([frame.number for frame in frames], [1, 2, 3, 4])
        for frame in frames:
            np.testing.assert_array_equal(frame.image, pixels(f"f.{frame.number}.png", oiio.UINT8))
            np.testing.assert_array_equal(frame.passes["id"],
                                          pixels(f"id.{frame.number}.exr")[..., 0])
        rows = drops("f.4.csv")
        self.assertEqual(frames[3].drops.dtype.names, tuple(rows[0]))
        np.testing.assert_allclose(frames[3].drops["x_px"], [float(row["x_px"]) for row in rows],
                                   rtol=1e-8)
        self.assertEqual(list(frames[3].drops["kind"]), [row["kind"] for row in rows])
        np.testing.assert_array_equal(rainshot.render("shot.yaml", plate(), frame=4).image,
                                      frames[3].image)

    def test_a_matroska_file_that_is_cut_short_is_refused(self):
        subprocess.run("ffmpeg -v error -f lavfi -i testsrc2=s=160x120:d=1 a.mkv".split(),
                       check=True)
        shot = {"preset": "lens", "background": {"image": "a.mkv"}}
        rainshot.render(shot)
        os.truncate("a.mkv", os.path.getsize("a.mkv") // 2)
        with self.assertRaisesRegex(rainshot.Error, "a.mkv.*cut short"):
            rainshot.render(shot)

    def test_arrays_of_any_stride_and_type(self):
        frame = rainshot.render(LENS, background=plate(), passes=["mask", "water"], threads=1)
        self.assertEqual((frame.image.dtype, frame.image.shape), (np.uint8, (HEIGHT, WIDTH, 3)))
        self.assertEqual((frame.passes["mask"].dtype, frame.passes["mask"].shape),
                         (np.float32, (HEIGHT, WIDTH)))
        self.assertEqual(frame.passes["water"].shape, (HEIGHT, WIDTH, 4))
        backwards = np.asfortranarray(np.repeat(plate()[::-1, :, ::-1], 2, axis=1))[::-1, ::2, ::-1]
        backwards.flags.writeable = False
        np.testing.assert_array_equal(rainshot.render(LENS, backwards).image, frame.image)

        light = np.random.RandomState(1).uniform(0, 4, (HEIGHT, WIDTH, 3)).astype(np.float32)
        dry = {"rain": {"rate_mm_per_hour": np.float32(0)}, "pane": {"thickness_mm": 0},
               "camera": {"focus_mm": float("inf")}}
        for kind in (np.float32, np.float64):
            image = rainshot.render(dry, light.astype(kind)).image
            self.assertEqual(image.dtype, kind)
            np.testing.assert_allclose(image, light, rtol=1e-6)

    def test_errors_are_those_of_the_command_line(self):
        Path("shot.yaml").write_text("camera: {f_stp: 4}")
        with self.assertRaises(rainshot.Error) as raised:
            rainshot.render("shot.yaml")
        self.assertEqual(f"{raised.exception}\n", self.refuse("preview shot.yaml"))
        self.assertEqual(pickle.loads(pickle.dumps(raised.exception)).args, raised.exception.args)
        for cause, arguments in (("f_stop", ({"camera": {"f_stop": -1}},)),
                                 ("x 3", (LENS, plate()[..., 0])),
                                 ("uint8", (LENS, plate().astype(int))),
                                 ("maks", (LENS, plate(), ["maks"]))):
            self.assertRaisesRegex(rainshot.Error, cause, rainshot.render, *arguments)

    def test_masks_of_different_seeds_are_uncorrelated(self):
        grey = np.full((160, 240, 3), 128, np.uint8)
        masks = [rainshot.render(LENS, grey, ["mask"], seed=seed).passes["mask"].ravel()
                 for seed in range(6)]
        self.assertLess(np.abs(np.corrcoef(masks) - np.eye(6)).max(), 0.1)

    def test_forked_and_spawned_workers_give_what_this_process_does(self):
        transform = rainshot.Rain(seed=3)
        expected = in_a_worker(transform)
        for method in ("fork", "spawn"):
            with multiprocessing.get_context(method).Pool(2) as pool:
                for result in pool.map_async(in_a_worker, [transform] * 2).get(120):
                    np.testing.assert_equal(result, expected)

    def test_the_transform_returns_what_it_is_given(self):
        self.assertFalse(np.array_equal(rainshot.Rain()(plate()), rainshot.Rain()(plate())))
        np.testing.assert_array_equal(rainshot.Rain(p=0)(plate()), plate())
        transform = rainshot.Rain(seed=1)
        named = transform(image=plate(), label=4)
        self.assertEqual((named["label"], named["rain_mask"].shape), (4, (HEIGHT, WIDTH)))
        np.testing.assert_array_equal(named["image"], transform(plate()))
        self.assertEqual(transform(pixels("plate.png")).dtype, np.float32)

    def test_other_threads_run_meanwhile_and_no_setting_changes(self):
        def settings():
            return [oiio.get_int_attribute(name) for name in ("threads", "exr_threads")]
        before = settings()
        worker = threading.Thread(target=rainshot.render, args=({"resolution": [960, 540]},))
        turns = 0
        worker.start()
        while worker.is_alive():
            time.sleep(0.001)
            turns += 1
        self.assertGreater(turns, 20)
        self.assertEqual(settings(), before)
