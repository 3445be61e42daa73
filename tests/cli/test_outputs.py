from pathlib import Path

import numpy as np
import OpenImageIO as oiio

from case import HEIGHT, WIDTH, Case, drops, pixels, probe, spec

CAP_COLUMNS = ["x_mm", "y_mm", "radius_mm", "contact_angle_deg"]


class Outputs(Case):
    def test_the_extension_picks_the_format_of_a_still(self):
        self.succeed("preview shot.yaml -o a.exr -o a.png -o a.jpg -o a.tif")
        signatures = {"exr": b"v/1\x01", "png": b"\x89PNG", "jpg": b"\xff\xd8", "tif": b"II*"}
        for extension, signature in signatures.items():
            with self.subTest(extension):
                self.assertTrue(Path(f"a.{extension}").read_bytes().startswith(signature))
                self.assertEqual(pixels(f"a.{extension}").shape, (HEIGHT, WIDTH, 3))
        self.assert_same_pixels("a.png", "a.tif")

    def test_movies_have_the_exact_count_and_rate_and_are_tagged_bt709(self):
        self.succeed("render shot.yaml --frames 1-7 --set fps=29.97 -o a.mp4 -o a.mov")
        expected = {"codec_name": "h264", "pix_fmt": "yuv420p", "width": WIDTH, "height": HEIGHT,
                    "nb_read_frames": "7", "r_frame_rate": "30000/1001",
                    "avg_frame_rate": "30000/1001", "color_range": "tv", "color_space": "bt709",
                    "color_primaries": "bt709", "color_transfer": "bt709"}
        for movie in ("a.mp4", "a.mov"):
            with self.subTest(movie):
                stream = probe(movie)
                self.assertEqual({key: stream.get(key) for key in expected}, expected)

    def test_passes_show_a_drop_where_it_was_placed_under_its_id(self):
        Path("one.csv").write_text(",".join(CAP_COLUMNS) + "\n14,8,4,60\n")
        self.succeed("preview shot.yaml --set drops.file=one.csv --set drops.frozen=true "
                     "--set passes=[mask,id] -o a.exr -o a.csv")
        names = list(spec("a.exr").channelnames)
        self.assertCountEqual(names, ["R", "G", "B", "mask.Y", "id.Y"])
        mask = pixels("a.exr")[..., names.index("mask.Y")]
        channel = names.index("id.Y")
        ids = oiio.ImageInput.open("a.exr").read_image(
            0, 0, channel, channel + 1, spec("a.exr").channelformat(channel))[..., 0]
        upper_right, lower_left = (9, 48), (27, 16)
        self.assertEqual((mask[upper_right], mask[lower_left]), (1, 0))
        self.assertEqual((ids[upper_right], ids[lower_left]), (int(drops("a.csv")[0]["id"]), 0))

    def test_a_written_drop_table_reads_back_as_frozen_drops(self):
        self.succeed("preview shot.yaml -o first.csv")
        self.succeed("preview shot.yaml --set drops.file=first.csv --set drops.frozen=true "
                     "--frame 50 -o second.csv -o second.png")
        written = drops("first.csv")
        self.assertGreater(len(written), 100)
        self.assertCountEqual(written[0], CAP_COLUMNS + ["id", "volume_ul", "vx_mm_s", "vy_mm_s",
                                                         "x_px", "y_px", "radius_px", "kind"])
        written = [row for row in written if row["kind"] == "drop"]
        first, second = (sorted([float(drop[key]) for key in CAP_COLUMNS] for drop in table)
                         for table in (written, drops("second.csv")))
        np.testing.assert_allclose(second, first, atol=1e-3)
