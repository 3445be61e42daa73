# yaml-language-server: $schema=../docs/shot.schema.json
# Steady rain on a window at dusk. Every key is in docs/reference.md.
resolution: [1920, 1080]
frames: 1-240
fps: 24
seed: 1

camera:
  focal_length_mm: 50
  sensor_width_mm: 36
  f_stop: 3.5           # Lower blurs the street more.
  distance_mm: 300      # Closer makes the drops larger. The focus stays on them.
  yaw_deg: 4            # A little off square, so that the focus falls off across the glass.
  pitch_deg: 2
  roll_deg: 0.5
  # What a real lens and sensor do. 0 turns each off.
  cats_eye: 0.5         # Narrows the lights towards the corners.
  bokeh_rim: 0.6
  softness_px: 0.55
  fringes_px: 0.8
  glare: 0.03
  vignette_stops: 0.4
  grain: 0.7            # Without it, the movie is smaller and renders faster.

# For a picture of your own:
# background: {image: photo.jpg}

preset: steady
