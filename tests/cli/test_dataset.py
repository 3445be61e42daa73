import csv
import json
from pathlib import Path

import numpy as np

from case import ROOT, Case, contents, drops, files_in, pixels, write_picture

SHOT = """\
camera:
  distance_mm: {random: [60, 90]}
  blades: {random: [5, 9]}
rain: {pre_roll_s: 1}
"""
COMMAND = "dataset set.yaml --images photos -o set"
NAMES = ["a.png", "a.jpg", "it's #1, \"%04d\".PNG", "deeper/é.tif"]


def manifest(folder="set"):
    with open(f"{folder}/manifest.csv", newline="") as table:
        return list(csv.DictReader(table))


def decoded(segmentation):
    """COCO's compressed run lengths, as a mask."""
    lengths: list[int] = []
    value, shift = 0, 0
    for letter in segmentation["counts"]:
        bits = ord(letter) - 48
        value |= (bits & 31) << shift
        shift += 5
        if bits < 32:
            value -= (bits >> 4) << shift
            lengths.append(value + (lengths[-2] if len(lengths) > 2 else 0))
            value = shift = 0
    return np.repeat(np.arange(len(lengths)) % 2 == 1, lengths).reshape(
        segmentation["size"], order="F")


class Dataset(Case):
    def setUp(self):
        super().setUp()
        Path("set.yaml").write_text(SHOT)
        Path("photos").mkdir()
        for i, name in enumerate(NAMES):
            write_picture(f"photos/{name}",
                          np.random.RandomState(i).randint(0, 256, (48 + 9 * i, 90 - 11 * i, 3)))
        Path("photos/notes.txt").write_text("Not a picture.")

    def test_the_stats_replace_neither_the_shot_nor_a_photograph(self):
        for file in ["set.yaml", "photos/a.png", "photos/a.jpg"]:
            self.assertIn(file, self.refuse(f"{COMMAND} --count 1 --stats {file}"))

    def test_each_photograph_gives_aligned_samples_that_the_manifest_can_make_again(self):
        self.succeed(f"{COMMAND} --count 6")
        rows = manifest()
        self.assertEqual(len({row["seed"] for row in rows}), 6)
        self.assertEqual({Path(row["source"]) for row in rows},
                         {Path("photos", name).resolve() for name in NAMES})
        for folder in ("rain", "clear", "blurred", "mask"):
            self.assertEqual(files_in(f"set/{folder}"), sorted(row["name"] for row in rows))
        Path("plain.yaml").write_text("rain: {pre_roll_s: 1}")
        for row in rows:
            self.assert_same_pixels(f"set/clear/{row['name']}", row["source"])
            again = [f"--set=seed={row['seed']}",
                     f"--set=resolution={row['width']}x{row['height']}",
                     f"--set=background.image={json.dumps(row['source'])}"]
            self.succeed("preview set.yaml -o again.png", *again)
            self.assert_same_pixels("again.png", f"set/rain/{row['name']}")
            self.succeed("preview plain.yaml -o again.png", *again, *(
                f"--set={key}={row[key]}" for key in ("camera.distance_mm", "camera.blades")))
            self.assert_same_pixels("again.png", f"set/rain/{row['name']}")

    def test_labels_are_exact_for_any_lens_pose_and_water(self):
        for keys in ("{}", "{preset: lens}", "{preset: wet, rain: {pre_roll_s: 4}}",
                     "{preset: downpour, rain: {pre_roll_s: 4}, camera: {yaw_deg: 40, f_stop: 2}}",
                     "{camera: {focus_mm: inf, f_stop: 8, bloom: 0.3, softness_px: 4, grain: 1}}",
                     "{preset: windscreen, frames: 17}"):
            Path("set.yaml").write_text(keys)
            self.succeed(f"{COMMAND} --count 1 --set resolution=[240,160] --set rain.pre_roll_s=4")
            coco = json.loads(Path("set/annotations.json").read_text())
            name = coco["images"][0]["file_name"]
            wet = pixels(f"set/mask/{name}")[..., 0] > 0
            differs = (pixels(f"set/rain/{name}") != pixels(f"set/blurred/{name}")).any(axis=2)
            self.assertFalse(differs[~wet].any(), keys)
            self.assertGreater(differs[wet].mean(), 0.3, keys)

            rows = {int(row["id"]): row for row in drops(f"set/drops/{name[:-4]}.csv")}
            kinds = {kind["id"]: kind["name"] for kind in coco["categories"]}
            covered = np.zeros(wet.shape, int)
            misses = []
            for instance in coco["annotations"]:
                mask = decoded(instance["segmentation"])
                covered += mask
                y, x = np.nonzero(mask)
                self.assertEqual(instance["area"], len(x))
                self.assertEqual(instance["bbox"], [x.min(), y.min(), np.ptp(x) + 1, np.ptp(y) + 1])
                row = rows[instance["water_id"]]
                self.assertEqual(row["kind"], kinds[instance["category_id"]])
                if row["kind"] == "drop" and len(x) > 3:
                    misses.append(np.hypot(x.mean() + 0.5 - float(row["x_px"]),
                                           y.mean() + 0.5 - float(row["y_px"])))
            np.testing.assert_array_equal(covered, wet, keys)
            self.assertLess(np.median(misses), 1.5, keys)

    def test_an_unreadable_photograph_is_named_and_costs_no_other(self):
        Path("photos/broken.jpg").write_bytes(Path("photos/a.jpg").read_bytes()[:300])
        result = self.launch(COMMAND, [])
        self.assertEqual(result.returncode, 1)
        self.assertIn("broken.jpg", result.stderr)
        self.assertEqual(len(manifest()), len(NAMES))

    def test_resume_makes_only_what_is_missing_damaged_or_stale(self):
        self.succeed(COMMAND)
        whole = contents("set")
        names = [row["name"] for row in manifest()]
        Path("set/mask", names[0]).unlink()
        Path("set/rain", names[1]).write_bytes(b"damaged")
        self.assertIn("2 samples made and 2 kept", self.succeed(f"{COMMAND} --resume").stderr)
        self.assertEqual(contents("set"), whole)
        write_picture("photos/a.png", np.zeros((20, 30, 3)))
        self.assertIn("1 samples made", self.succeed(f"{COMMAND} --resume").stderr)
        self.assertIn("4 samples made",
                      self.succeed(f"{COMMAND} --resume --set camera.f_stop=9").stderr)

    def test_shards_join_into_the_same_dataset(self):
        self.succeed(f"{COMMAND} --threads 1")
        for more in ("--shard 2/3", "--shard 1/3", "--shard 3/3", "--resume"):
            result = self.succeed(f"dataset set.yaml --images photos -o shared {more}")
        self.assertIn("0 samples made", result.stderr)
        self.assertEqual(contents("shared"), contents("set"))

    def test_a_bad_shot_is_refused_before_any_sample(self):
        for value, cause in (("{random: [1, 5000]}", "0.7 to 1000"), ("{random: 3}", "two numbers"),
                             ("{choice: []}", "a list")):
            Path("set.yaml").write_text(f"camera:\n  f_stop: {value}\n")
            self.assertRegex(self.refuse(COMMAND), f"set.yaml:2.*{cause}")

    def test_the_example_makes_every_kind(self):
        self.succeed("dataset --images photos -o set --count 16", str(ROOT / "shots/dataset.yaml"))
        self.assertGreaterEqual({row["preset"] for row in manifest()},
                                {"lens", "steady", "windscreen"})

    def test_a_drawn_value_depends_on_the_seed_and_its_own_key_alone(self):
        def drawn(more):
            self.succeed(f"{COMMAND} --count 12 --set resolution=[8,8] --set preset=lens", *more)
            return [(row["camera.distance_mm"], row["camera.blades"]) for row in manifest()]
        alone = drawn([])
        self.assertEqual(drawn(["--set", "camera.f_stop={choice: [4, 8]}"]), alone)
        self.assertEqual({row["camera.f_stop"] for row in manifest()}, {"4", "8"})
        self.assertEqual(len(set(alone)), 12)
        self.assertLessEqual({blades for _, blades in alone}, set("56789"))
        Path("base.yaml").write_text(SHOT + "seed: 1\n")
        Path("set.yaml").write_text("extends: base.yaml\n")
        self.assertEqual(drawn([]), alone)
