# yaml-language-server: $schema=../../docs/shot.schema.json
# The hero is a lens. The focus moves from its rim to the picture of the street that it makes.
extends: base.yaml
frames: 161-240
camera:
  focal_length_mm: 100
  f_stop: 32
  cats_eye: 0
  distance_mm: 70
  aim_mm: [20, 10]
  focus_mm: {166: 68.6, 190: 61.5}
