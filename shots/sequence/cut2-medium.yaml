# yaml-language-server: $schema=../../docs/shot.schema.json
# It drifts towards the place where the hero lands.
extends: base.yaml
frames: 81-160
camera:
  focal_length_mm: 50
  f_stop: 4
  distance_mm: {81: {value: 200, ease: linear}, 160: 175}
  aim_mm: {81: {value: [-5, 4], ease: linear}, 160: [14, 8]}
  yaw_deg: {81: {value: 14, ease: linear}, 160: 8}
background: {pan_deg: -11}
