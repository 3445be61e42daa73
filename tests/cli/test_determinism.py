from pathlib import Path

from case import Case, drops_on_pane


class Determinism(Case):
    def test_a_frame_is_the_same_whatever_the_range_and_the_threads(self):
        self.succeed("render shot.yaml --frames 1-12 --threads 1 -o all.##.exr")
        self.succeed("render shot.yaml --frames 5,11-12 --threads 4 -o some.##.exr")
        self.succeed("preview shot.yaml --frame 12 --threads 2 -o one.exr")
        for number in ("05", "11", "12"):
            self.assert_same_pixels(f"all.{number}.exr", f"some.{number}.exr")
        self.assert_same_pixels("all.12.exr", "one.exr")
        self.assert_other_pixels("all.05.exr", "all.12.exr")

    def test_a_movie_is_the_same_whatever_lay_in_memory(self):
        def movie():
            # The stills are written on other threads, which stirs the heap.
            self.succeed("render shot.yaml -o a.mp4 -o a.#.exr -o a.#.png -o a.#.jpg -o a.#.tif")
            return Path("a.mp4").read_bytes()

        self.assertEqual(len({movie() for _ in range(10)}), 1)

    def test_only_the_seed_moves_the_water_not_resolution_quality_or_rate(self):
        def table(options):
            self.succeed(f"preview shot.yaml {options} -o a.csv -o a.png")
            return drops_on_pane("a.csv")

        half_a_second_in = table("--frame 13")
        self.assertTrue(half_a_second_in)
        for options in ("--frame 13 --set resolution=[160,90]", "--frame 13 --quality draft",
                        "--frame 31 --set fps=60"):
            with self.subTest(options):
                self.assertTrue(table(options) == half_a_second_in, "the drops differ")
        self.assertTrue(table("--frame 13 --set seed=2") != half_a_second_in)
