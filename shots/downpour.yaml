# yaml-language-server: $schema=../docs/shot.schema.json
# Heavy, gusty rain that runs in joining streams.
extends: window.yaml
preset: downpour
camera: {f_stop: 2.8, distance_mm: 380}
