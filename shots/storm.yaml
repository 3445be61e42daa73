# yaml-language-server: $schema=../docs/shot.schema.json
# Gusts, sheets of water, rain in the air and lightning.
preset: storm
weather:
  lightning_frames: 60    # It strikes at random too.
camera: {yaw_deg: 4, softness_px: 0.55, glare: 0.03, vignette_stops: 0.4, grain: 0.7}
