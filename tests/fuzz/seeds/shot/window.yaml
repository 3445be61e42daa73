# Pluie sur un café
resolution: [32, 18]
frames: 1-48,60
fps: 30000/1001
passes: [mask, id]
camera: &lens
  distance_mm: 80.5
  f_stop: {1: 2.8, 24: 8}
  focus_mm: inf
rain: {rate_mm_per_hour: 12.5, pre_roll_s: 1}
heroes:
  - {position_mm: [0, 5], release_frame: 2, path_mm: [[1, -2.5], [3, -9]]}
