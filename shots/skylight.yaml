# yaml-language-server: $schema=../docs/shot.schema.json
# Nearly level glass, where water pools before it runs.
preset: skylight
camera: {focal_length_mm: 50, f_stop: 3.5, distance_mm: 310}
background: {tilt_deg: 7}
