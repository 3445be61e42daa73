from pathlib import Path

import numpy as np
from case import Case, pixels

HEADER = "x_mm,y_mm,radius_mm,contact_angle_deg\n"


class Limits(Case):
    def test_the_command_line_cannot_pass_a_limit_that_the_shot_keeps(self):
        for words, cause in {"--set resolution=[8000,4000] --scale 4": "32000x16000",
                             "--set fps=1 --frame 1000000": "278 hours"}.items():
            with self.subTest(words):
                self.assertRegex(self.refuse(f"preview shot.yaml {words}"),
                                 rf"\Ashot\.yaml: .*{cause}.*\n\Z")

    def test_placed_drops_may_overlap_but_not_lie_in_a_heap(self):
        command = "preview shot.yaml --set drops.file=d.csv --set drops.frozen=true -o a.exr"
        Path("d.csv").write_text(HEADER + "3,4,2,60\n" * 101)
        self.assertRegex(self.refuse(command), r"\Ad\.csv: .* at 3, 4 mm")
        Path("d.csv").write_text(HEADER + "".join(f"{i / 10},4,2,60\n" for i in range(101)))
        self.succeed(command)
        self.assertTrue(np.isfinite(pixels("a.exr")).all())
