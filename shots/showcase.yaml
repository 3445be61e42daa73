# yaml-language-server: $schema=../docs/shot.schema.json
# Every shape, light and texture that a scene can have.
resolution: [1920, 1080]
frames: 1

scene:
  camera: {position: [0, 2.6, 11.5], look_at: [0, 1.25, 0], field_of_view_deg: 54}
  ambient: [0.05, 0.06, 0.09]
  sky: {image: ../assets/street.exr, intensity: 0.5}
  lights:
    - {type: directional, direction: [0.6, -0.7, -0.5], color: [0.6, 0.75, 1], intensity: 0.4}
    - type: spot
      position: [4, 8, 7]
      direction: [-4, -7.5, -6.5]
      color: [1, 0.88, 0.72]
      intensity: 125
      cone_deg: 58
      softness: 0.5
    - {position: [-1.5, 0.25, 3.6], color: [1, 0.35, 0.1], intensity: 0.9, ball_radius: 0.09}
    - {position: [1.7, 4.2, -2.6], color: [0.2, 0.7, 1], intensity: 2.5, ball_radius: 0.12}

  materials:
    - name: floor
      pattern: world_checker
      color: [0.4, 0.4, 0.4]
      color2: [0.05, 0.055, 0.065]
      specular: [0, 0, 0]
      mirror: [0.1, 0.1, 0.1]
    - name: wall
      color: [0.3, 0.11, 0.07]
      bump_map: ../assets/bricks.png
      bump_strength: 2
      repeat: [8, 5]
      specular: [0.1, 0.1, 0.1]
    - {name: picture, texture: ../assets/street.exr, glow: 0.6, specular: [0, 0, 0]}
    - {name: neon, color: [0, 0, 0], emission: [4, 0.5, 1.2], shadow: none}
    - {name: marble, pattern: marble, color: [0.85, 0.82, 0.76], color2: [0.06, 0.16, 0.18]}
    - {name: chrome, color: [0.02, 0.02, 0.02], mirror: [0.85, 0.85, 0.85], shininess: 900}
    - name: gold
      color: [0.22, 0.11, 0.015]
      specular: [1.5, 1.1, 0.5]
      shininess: 40
      mirror: [0.6, 0.42, 0.14]
    - name: glass
      color: [0.6, 0.9, 1]
      specular: [20, 20, 20]
      shininess: 1200
      transparency: 0.95
      tint: [0.9, 0.98, 1]
    - {name: checks, pattern: checker, checks: [12, 6], color: [0.8, 0.75, 0.6], color2: [0.6, 0.03, 0.03]}
    - {name: dimpled, color: [0.02, 0.25, 0.5], relief: dimples, repeat: [2, 1], highlight: phong, specular: [0.8, 0.8, 0.8], shininess: 30}
    - {name: pane, color: [0.1, 0.9, 0.4], transparency: 0.7, index_of_refraction: 1, tint: [0.4, 1, 0.6]}

  objects:
    - {shape: plane, material: floor}
    - {shape: box, material: wall, position: [-3.2, 3, -3.6], scale: [5.5, 3, 0.2]}
    - {shape: square, material: picture, position: [-3.4, 3.1, -3.38], axis: [0, 0, 1], scale: [2, 1, 1]}
    - {shape: cylinder, material: neon, position: [-3.4, 4.3, -3.3], axis: [1, 0, 0], radius: 0.03, height: 4}
    - {shape: cylinder, material: marble, position: [0.3, 0.6, -0.6], radius: 0.85, height: 1.2}
    - {shape: mesh, file: ../assets/knot.stl, material: gold, position: [0.3, 2.38, -0.6], rotation_deg: [0, 20, 0], scale: [1.2, 1.2, 1.2]}
    - {shape: sphere, material: chrome, position: [-2.3, 1, -0.2]}
    - {shape: cone, material: checks, position: [-4.3, 1.1, 0.8], radius: 0.8, height: 2.2}
    - {shape: box, material: marble, position: [3.3, 0.55, 0.5], rotation_deg: [0, 32, 0], side: 1.1}
    - {shape: sphere, material: dimpled, position: [3.3, 1.75, 0.5], radius: 0.65}
    - {shape: sphere, material: glass, position: [1, 0.6, 3.2], scale: [0.95, 0.6, 0.6]}
    - {shape: triangle, material: pane, position: [-2.7, 0, 3], a: [-0.6, 0, 0.2], b: [0.6, 0, -0.2], c: [0, 1.1, 0]}
