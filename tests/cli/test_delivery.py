"""Codecs, alpha, passes in files of their own, views and the shot that an EXR records."""

import os
import subprocess
from pathlib import Path
from unittest import mock

import numpy as np
import OpenImageIO as oiio

from case import HEIGHT, ROOT, WIDTH, Case, files_in, pixels, probe, recorded_shot, spec

CONFIG = ROOT / "tests/color/config.ocio"
CODECS = {"h264": ("avc1", "yuv420p"), "hevc": ("hvc1", "yuv420p10le"),
          "prores_hq": ("apch", "yuv422p10le"), "prores_4444": ("ap4h", "yuva444p12le")}


def rgba(file):
    raw = subprocess.check_output(
        f"ffmpeg -v error -nostdin -i {file} -f rawvideo -pix_fmt rgba64le -".split())
    return np.frombuffer(raw, "<u2").reshape(-1, 4) / 65535


class Delivery(Case):
    def test_render_and_encode_write_every_codec(self):
        size = "--set resolution=64x64"
        self.succeed(f"render shot.yaml {size} -o f.####.exr")
        for codec, expected in CODECS.items():
            for command in (f"render shot.yaml {size}", "encode f.####.exr"):
                self.succeed(f"{command} -o a.mov --set output.codec={codec}")
                stream = probe("a.mov")
                self.assertEqual((stream["codec_tag_string"], stream["pix_fmt"]), expected)
                self.assertEqual(stream["nb_read_frames"], "4")
                Path("a.mov").unlink()

    def test_prores_goes_to_a_mov_by_default(self):
        self.succeed("render shot.yaml --set output.codec=prores_hq")
        self.assertEqual(files_in("out"), ["shot.mov"])

    def test_encode_carries_alpha_premultiplied_as_each_format_expects(self):
        picture = oiio.ImageBuf(np.full((16, 16, 4), [0.0535, 0.25, 0, 0.25], np.float32))
        self.assertTrue(picture.write("f.1.exr"))
        self.succeed("encode f.#.exr -o a.mov -o a.png -o a.tif -o a.exr -o a.jpg "
                     "--set output.codec=prores_4444 --set output.highlights=clip")
        self.succeed("encode a.png -o b.exr")
        for straight in ("a.mov", "a.png", "a.tif"):
            np.testing.assert_allclose(rgba(straight).mean(axis=0), [0.5, 1, 0, 0.25], atol=0.006)
        for premultiplied in ("a.exr", "b.exr"):
            np.testing.assert_allclose(pixels(premultiplied), pixels("f.1.exr"), atol=0.002)
        np.testing.assert_allclose(pixels("a.jpg")[8, 8], [0.256, 0.537, 0], atol=0.01)

    def test_a_pass_in_its_own_file_matches_the_layer_and_adds_none(self):
        self.succeed("preview shot.yaml -o layers.exr --set passes=[mask,id]")
        self.succeed("preview shot.yaml -o plain.exr --pass id=id.png --pass", "mask=it's #1.png")
        self.assertEqual(spec("plain.exr").channelnames, ("R", "G", "B"))
        names = spec("layers.exr").channelnames
        mask, ids = (pixels("layers.exr")[..., names.index(name)] for name in ("mask.Y", "id.Y"))
        self.assertGreater(ids.max(), 0)
        grey = pixels("it's #1.png", oiio.UINT8)
        self.assertEqual(grey.shape, (HEIGHT, WIDTH, 1))
        # Half a step of rounding, and the layer's half floats.
        np.testing.assert_allclose(grey[..., 0], 255 * mask, atol=0.5 + 255 / 4096)
        np.testing.assert_array_equal(pixels("id.png", oiio.UINT8) @ [65536, 256, 1], ids)

    def test_only_render_writes_the_passes_that_the_shot_names(self):
        with open("shot.yaml", "a") as shot:
            shot.write("output: {passes: {mask: 'out/m.#.png'}}\n")
        self.succeed("preview shot.yaml -o a.png")
        self.assertFalse(Path("out").exists())
        self.succeed("render shot.yaml --frames 1-2")
        self.assertEqual(files_in("out"), ["m.1.png", "m.2.png"])

    def test_a_bad_pass_is_refused(self):
        for words, part in {"mask": "NAME=PATH", "maks=m.png": "mask", "id=a.jpg": "use .exr .png",
                            "mask=a.png -o a.png": "named twice"}.items():
            self.assertIn(part, self.refuse(f"preview shot.yaml --pass {words}"))

    def test_the_recorded_shot_renders_the_same_frame_from_another_folder(self):
        self.succeed("preview shot.yaml --frame 3 -o a.exr --set preset=downpour "
                     "--set heroes.0.position_mm=[1,2] --set", "camera.f_stop={1: 2, 4: 11}")
        recorded = recorded_shot("a.exr")
        Path("other").mkdir()
        Path("other/again.yaml").write_text(recorded)
        self.succeed("preview other/again.yaml --frame 3 -o b.exr")
        self.assert_same_pixels("a.exr", "b.exr")
        self.assertEqual(recorded_shot("b.exr"), recorded)

    def test_ffmpeg_reads_an_exr_with_its_recorded_shot(self):
        self.succeed("preview shot.yaml -o a.exr")
        self.assertEqual(probe("a.exr")["nb_read_frames"], "1")

    def test_a_view_shapes_display_formats_in_every_command_but_not_exr(self):
        with mock.patch.dict(os.environ, OCIO="missing.ocio"):
            self.succeed("preview shot.yaml -o plain.exr -o plain.png")
        with mock.patch.dict(os.environ, OCIO=str(CONFIG)):
            view = "--set color.view=Half --set output.codec=prores_4444 --set output.crf=6"
            self.succeed(f"preview shot.yaml -o a.exr -o a.png {view}")
            self.succeed(f"render shot.yaml --frames 1 -o a.mov {view}")
            self.succeed(f"encode plain.exr -o b.mov {view}")
        self.assert_same_pixels("a.exr", "plain.exr")
        for shown in ("a.png", "a.mov", "b.mov"):
            np.testing.assert_allclose(rgba(shown)[:, :3], pixels("a.exr").reshape(-1, 3) / 2,
                                       atol=0.01)
