# yaml-language-server: $schema=../docs/shot.schema.json
# Steady rain from close by, as a ten-second loop.
extends: window.yaml
preset: steady
loop: true
camera: {f_stop: 6.3, distance_mm: 170}
