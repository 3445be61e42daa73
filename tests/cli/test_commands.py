import itertools
import json
from pathlib import Path

from case import HEIGHT, WIDTH, Case, files_in, pixels, probe


class Commands(Case):
    def test_render_writes_a_movie_named_after_the_shot(self):
        self.succeed("render shot.yaml")
        self.assertEqual(files_in("out"), ["shot.mp4"])
        self.assertEqual(probe("out/shot.mp4")["nb_read_frames"], "4")

    def test_preview_writes_a_png_named_after_the_shot(self):
        self.succeed("preview shot.yaml")
        self.assertEqual(files_in("out"), ["shot.png"])
        self.assertEqual(pixels("out/shot.png").shape, (HEIGHT, WIDTH, 3))

    def test_frames_picks_the_frames_and_patterns_number_them(self):
        self.succeed("render shot.yaml --frames 2-3,12 -o new/a.####.png -o new/b.%03d.png")
        self.assertEqual(files_in("new"), ["a.0002.png", "a.0003.png", "a.0012.png",
                                           "b.002.png", "b.003.png", "b.012.png"])

    def test_set_overrides_the_shot_and_scale_multiplies_its_resolution(self):
        self.succeed("preview shot.yaml --set resolution=[80,40] --scale 0.5 -o a.png")
        self.assertEqual(pixels("a.png").shape, (20, 40, 3))

    def test_paths_start_from_the_shot_in_it_and_from_the_working_folder_in_set(self):
        Path("far").mkdir()
        Path("far/shot.yaml").write_text(Path("shot.yaml").read_text().replace("plate", "../plate"))
        self.succeed("preview far/shot.yaml -o a.exr")
        self.succeed("preview far/shot.yaml --set background.image=plate.png -o b.exr")
        self.assert_same_pixels("a.exr", "b.exr")

    def test_each_quality_gives_its_own_picture_and_final_is_the_default(self):
        qualities = ["draft", "final", "reference"]
        for quality in qualities:
            self.succeed(f"preview shot.yaml --quality {quality} -o {quality}.exr")
        for first, second in itertools.combinations(qualities, 2):
            self.assert_other_pixels(f"{first}.exr", f"{second}.exr")
        self.succeed("preview shot.yaml -o default.exr")
        self.assert_same_pixels("default.exr", "final.exr")

    def test_stats_report_the_frames_the_threads_and_each_stage(self):
        self.succeed("render shot.yaml --threads 3 --stats stats.json")
        stats = json.loads(Path("stats.json").read_text())
        self.assertEqual((stats["frames"], stats["threads"]), (4, 3))
        self.assertEqual(set(stats["cpu_ms"]), {"setup", "simulate", "trace", "write"})
        self.assertIn("wall_ms", stats)
