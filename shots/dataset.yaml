# yaml-language-server: $schema=../docs/shot.schema.json
# Each seed draws one of four kinds of rain, and then its values. See docs/datasets.md.
#   rainshot dataset shots/dataset.yaml --images photos -o out/set
choice:
  # Drops close to the lens, with the focus on the street.
  - preset: lens
    camera: {f_stop: {random: [8, 20]}, distance_mm: {random: [80, 150]}}
    drops: {large_per_cm2: {random: [1, 5]}, large_radius_mm: {random: [0.6, 1]}}

  # Drops in focus, on a window.
  - preset: {choice: [drizzle, steady, downpour]}
    camera:
      blur_percent: {random: [0.2, 1.5]}
      distance_mm: {random: [140, 260]}
      yaw_deg: {random: [-15, 15]}
    pane: {receding_angle_deg: {random: [24, 48]}}
    rain: {pre_roll_s: {random: [3, 12]}}

  # Night: the view is darkened, and its small lights are brightened.
  - preset: steady
    background: {highlight_stops: {random: [2, 4]}, exposure_stops: {random: [-2.5, -0.5]}}
    camera: {f_stop: {random: [4, 11]}, distance_mm: {random: [160, 260]}, grain: {random: [0.5, 2]}}
    rain: {pre_roll_s: 6}

  # A windscreen, at any point of its wipers' cycle.
  - preset: windscreen
    frames: {choice: [1, 8, 12, 16, 24, 40, 50, 58]}
    vehicle: {speed_km_h: {random: [0, 120]}}
    rain: {rate_mm_per_hour: {random: [4, 25]}, pre_roll_s: 2}
    weather: {overcast: 0, haze: 0}

camera: {sensor_fit: long_side, softness_px: {random: [0, 1]}}
