# yaml-language-server: $schema=../docs/shot.schema.json
# A car in the rain. It pulls away, so that the water stops running down and climbs.
# For your own driving footage, add: background: {image: drive.mp4}
preset: windscreen
vehicle:
  speed_km_h: {48: 0, 200: 110}
camera: {softness_px: 0.55, glare: 0.03, vignette_stops: 0.4, grain: 0.7}
