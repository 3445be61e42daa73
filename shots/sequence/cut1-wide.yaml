# yaml-language-server: $schema=../../docs/shot.schema.json
# Along the glass: a band of it is in focus, and the rest is bokeh.
extends: base.yaml
frames: 1-80
camera:
  focal_length_mm: 40
  f_stop: 2.8
  distance_mm: 300
  yaw_deg: 38
background: {pan_deg: -38}    # Keeps the street in view.
