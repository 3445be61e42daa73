# yaml-language-server: $schema=../docs/shot.schema.json
# Misted glass, with the lanes that runners clear. fog.wipe writes on it.
preset: fogged
camera: {focal_length_mm: 50, f_stop: 3.5, distance_mm: 310}
