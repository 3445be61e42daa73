import os
import unittest
from pathlib import Path

import numpy as np

from case import Case
from sound import channels, pitch_of, rms

INPUTS = Path(os.environ.get("RAINSHOT_SHARED_DATA", ""), "inputs")


@unittest.skipUnless(INPUTS.is_dir(), "there is no folder of outside data")
class OutsideSound(Case):
    def play(self, name, frames):
        self.succeed(f"render shot.yaml --frames 1-{frames} --quality draft -o a.mp4 --set",
                     f"output.audio={INPUTS / name}")
        return channels("a.mp4")[:, :frames * 2000]

    def test_two_mono_tracks_are_stereo(self):
        self.assertEqual([pitch_of(each) for each in self.play("two-tracks.mxf", 6)], [440, 1000])

    def test_four_channels_keep_their_levels(self):
        heard = self.play("four-channels.wav", 6)
        np.testing.assert_allclose(rms(heard), rms(channels(INPUTS / "four-channels.wav")), 0.05)
        self.assertLess(np.abs(heard).max(), 1)

    def test_a_joined_mp3_plays_for_two_seconds(self):
        quarters = rms(self.play("joined.mp3", 48)[0].reshape(8, -1))
        self.assertGreater(quarters.min(), quarters.max() / 3)
