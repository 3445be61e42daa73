import os
import re
import subprocess
from pathlib import Path

from case import ROOT, Case, pixels

SMALL = "--scale 0.05 --set rain.pre_roll_s=2"


class Install(Case):
    def setUp(self):
        super().setUp()
        subprocess.check_output([os.environ["CMAKE"], "--install", os.environ["RAINSHOT_BUILD"],
                                 "--strip", "--prefix", Path("first").absolute()])
        prefix = Path("first").rename("moved here").absolute()
        self.program = prefix / "bin/rainshot"
        self.data = prefix / "share/rainshot"
        self.example = self.data / "shots/window.yaml"

    def preview_through_a_link(self):
        Path("link").symlink_to(self.program)
        return subprocess.run(["./link", "preview", self.example, *SMALL.split()],
                              capture_output=True, text=True)

    def test_a_moved_installation_renders_an_example_as_the_build_does(self):
        result = self.preview_through_a_link()
        self.assertEqual(result.returncode, 0, result.stderr)
        self.succeed(f"preview {SMALL} -o built.png", ROOT / "shots/window.yaml")
        self.assertGreater(pixels("out/window.png").std(), 0.01)
        self.assert_same_pixels("out/window.png", "built.png")

    def test_the_default_background_is_the_installed_one(self):
        background = self.data / "assets/street.exr"
        background.unlink()
        result = self.preview_through_a_link()
        self.assertGreater(result.returncode, 0)
        self.assertIn(str(background), result.stderr)

    def test_the_program_does_not_name_the_checkout(self):
        self.assertEqual(self.program.read_bytes().find(bytes(ROOT) + b"/"), -1)

    def test_the_examples_have_their_assets_and_schema(self):
        named = {name for shot in self.data.glob("shots/*.yaml")
                 for name in re.findall(r"\.\./[\w./-]+", shot.read_text())}
        self.assertIn("../docs/shot.schema.json", named)
        self.assertEqual([name for name in named if not (self.data / "shots" / name).is_file()], [])
