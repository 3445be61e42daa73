# yaml-language-server: $schema=../docs/shot.schema.json
# Rain driven along the glass by the train's own wind.
preset: train
camera: {focal_length_mm: 50, f_stop: 4.5, distance_mm: 240}
