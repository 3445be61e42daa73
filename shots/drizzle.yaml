# yaml-language-server: $schema=../docs/shot.schema.json
# Fine rain: a pane full of specks, and now and then a runner.
extends: window.yaml
preset: drizzle
camera: {f_stop: 4, distance_mm: 240}
