"""Measures rainshot beside Cycles and ffmpeg, and holds the figures against their targets."""
