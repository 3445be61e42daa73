# yaml-language-server: $schema=../docs/shot.schema.json
# Rain that starts, swells and stops, and one drop that does as it is told.
extends: window.yaml
camera: {f_stop: 5, distance_mm: 220}
rain:
  rate_mm_per_hour: {1: 0, 24: 3, 110: 25, 170: {value: 25, ease: out}, 220: 0}
  runners: {60: 0, 140: 0.6}
heroes:
  - position_mm: [-25, 30]
    radius_mm: 2.8
    land_frame: 12
    release_frame: 60
    path_mm: [[-22, 15], [-8, 2], [-5, -20]]
    speed_mm_s: 25
