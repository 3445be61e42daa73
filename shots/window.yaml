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
  cats_eye: 0.5         # Narrows the lights towards the corners, as a real lens does.
  distance_mm: 310      # Closer makes the drops larger. The focus stays on them.

# For a picture of your own:
# background: {image: photo.jpg}

preset: steady
