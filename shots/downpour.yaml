# yaml-language-server: $schema=../docs/shot.schema.json
# Heavy, gusty rain that runs in joining streams.
preset: downpour
camera: {focal_length_mm: 50, f_stop: 2.8, distance_mm: 380}
