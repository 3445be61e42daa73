# yaml-language-server: $schema=../docs/shot.schema.json
# Steady rain from close by, as a ten-second loop.
preset: steady
loop: true
camera: {focal_length_mm: 50, f_stop: 6.3, distance_mm: 170}
