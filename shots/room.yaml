# yaml-language-server: $schema=../docs/shot.schema.json
# Rain on the window of a room. Only the glass changes; see docs/windows.md.
frames: 1-240
background: {image: ../assets/room.jpg}
window:
  corners: [[507.6, 43.4], [1465.2, -158.6], [1473.6, 847.5], [502.1, 779.7]]
  matte: ../assets/room-glass.png    # Black on the bars, the plant and the mug.
camera:
  focal_length_mm: 35     # The picture's own lens.
  blur_percent: 1         # Of the view alone. Without this key it stays as sharp as it was shot.
