from pathlib import Path

from case import Case, files_in


class Links(Case):
    def test_every_kind_of_output_is_written_through_its_link(self):
        names = [f"a.{kind}" for kind in "csv exr gif jpg json mov mp4 png tif webm webp".split()]
        for name in names:
            Path(name).symlink_to(f"real/{name}")
        render = "render shot.yaml --frames 1 --stats a.json " + " ".join(
            f"-o {name}" for name in names if name != "a.json")
        for _ in ("dangling", "existing"):
            self.succeed(render)
            self.assertTrue(all(Path(name).is_symlink() for name in names))
            self.assertEqual(files_in("real"), [".a.csv.seal", *names])
        self.assertIn("10 kept", self.succeed(f"{render} --resume").stderr)

    def test_a_link_and_its_file_are_one_output(self):
        Path("link.png").symlink_to("a.png")
        self.assertIn("named twice",
                      self.refuse("render shot.yaml --frames 1 -o a.png -o link.png"))
