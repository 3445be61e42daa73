# yaml-language-server: $schema=../../docs/shot.schema.json
# The pane, the rain and the clock that the three cuts share. To render them as one movie:
#   rainshot render shots/sequence/cut*.yaml -o out/sequence.mp4
extends: ../window.yaml    # For its lens and its grain.

pane: {size_mm: [580, 280]}
rain: {rate_mm_per_hour: 5, runners: 0.5}
drops: {irregularity: 0.4, sag: 1}    # Rounder drops make clearer pictures.
heroes:
  - position_mm: [20, 10]
    radius_mm: 2.4
    land_frame: 100       # It lands in the medium shot, and lets go in the macro.
    release_frame: 222
    speed_mm_s: 14
