"""Makes and measures sound with FFmpeg's commands."""

import json
import subprocess

import numpy as np


def ffmpeg(words):
    return subprocess.check_output(f"ffmpeg -v error -nostdin -y {words}".split())


def sound_stream(movie):
    report = subprocess.check_output(
        f"ffprobe -v error -select_streams a -show_streams -of json {movie}".split())
    return next(iter(json.loads(report)["streams"]), None)


def samples(file):
    """Interleaved."""
    return np.frombuffer(ffmpeg(f"-i {file} -vn -f f32le -"), "<f4")


def channels(file):
    return samples(file).reshape(-1, sound_stream(file)["channels"]).T


def tones(pitches, seconds=1.0, rate=48000, level=0.7):
    """An input with one pitch in each channel."""
    waves = "|".join(f"{level}*sin(2*PI*{pitch}*t)" for pitch in pitches)
    return f"-f lavfi -i aevalsrc={waves}:d={seconds}:s={rate}"


def pitch_of(signal, rate=48000):
    """To the nearest 20 Hz."""
    return 20 * round(np.abs(np.fft.rfft(signal)).argmax() * rate / len(signal) / 20)


def rms(signal):
    return np.sqrt(np.mean(np.square(signal), axis=-1))
