# yaml-language-server: $schema=../docs/shot.schema.json
# Fine rain: a pane full of specks, and now and then a runner.
preset: drizzle
camera: {focal_length_mm: 50, f_stop: 4, distance_mm: 240}
