# yaml-language-server: $schema=../docs/shot.schema.json
# Rain driven along the glass by the train's own wind.
extends: window.yaml
preset: train
camera: {f_stop: 4.5, distance_mm: 240}
