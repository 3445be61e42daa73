# yaml-language-server: $schema=../docs/shot.schema.json
# Glass ellipsoids before a street. The lens blurs the street, and each ellipsoid brings it back.
resolution: [1920, 1080]
render: {samples: 128}    # Bokeh from small lamps needs many.

scene:
  camera:
    position: [0, 0, 9]
    look_at: [0, 0.25, 0]
    field_of_view_deg: 46
    aperture: 0.17
    focus: 8.2
  sky: {image: ../assets/street.exr}

  materials:
    - &glass {name: clear, transparency: 1, index_of_refraction: 1.5}
    - {<<: *glass, name: water, index_of_refraction: 1.33, tint: [0.86, 0.96, 1]}
    - {<<: *glass, name: amber, tint: [1, 0.84, 0.58]}

  objects:
    - {material: clear, position: [0.1, 0.25, 0], scale: [1.1, 1.5, 1.1], rotation_deg: [0, 0, -14]}
    - {material: water, position: [-2.25, 0.8, 0], scale: [0.95, 0.66, 0.75], rotation_deg: [0, 0, 24]}
    - {material: amber, position: [2.3, -0.3, 0], scale: [0.66, 0.95, 0.66], rotation_deg: [0, 0, -35]}
    - {material: clear, position: [-1.75, -0.85, 0.3], scale: [0.42, 0.52, 0.42], rotation_deg: [0, 0, 20]}
    - {material: water, position: [2.05, 1.45, -0.2], scale: [0.42, 0.32, 0.35], rotation_deg: [0, 0, -15]}
    - {material: amber, position: [-2.9, -0.6, -0.3], scale: [0.2, 0.25, 0.2]}
    - {material: clear, position: [3.1, 1.05, -0.3], scale: [0.16, 0.2, 0.16]}
