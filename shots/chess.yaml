# yaml-language-server: $schema=../docs/shot.schema.json
# Liminal chess: 67 glass spheres, stacked as pieces on a board that never ends.
resolution: [1920, 1080]
frames: 1

scene:
  max_depth: 8
  camera: {position: [-3.2, 2.5, 11], look_at: [0.05, 0.8, 0.6], field_of_view_deg: 51}
  ambient: [0.012, 0.02, 0.035]
  sky: {color: [0.002, 0.006, 0.016], horizon: [0.07, 0.16, 0.24]}
  lights:
    - type: spot
      position: [7, 9, -6]
      direction: [-7, -9, 7]
      color: [1, 0.86, 0.68]
      intensity: 230
      cone_deg: 75
      softness: 0.9
    - {position: [-5, 6, 7], color: [0.6, 0.8, 1], intensity: 22}

  materials:
    - name: board
      pattern: world_checker
      color: [0.8, 0.8, 0.8]
      color2: [0.012, 0.012, 0.016]
      specular: [0, 0, 0]
      mirror: [0.2, 0.2, 0.2]
    - &glass
      name: clear
      color: [0.55, 0.8, 1]
      specular: [40, 40, 40]
      shininess: 900
      mirror: [0.4, 0.4, 0.4]
      transparency: 0.9
      index_of_refraction: 1.5
      tint: [0.92, 0.98, 1]
    - {<<: *glass, name: clear_royal, transparency: 0.85, index_of_refraction: 1.2}
    - &amber
      <<: *glass
      name: amber
      color: [1, 0.3, 0.04]
      transparency: 0.8
      index_of_refraction: 1.45
      tint: [1, 0.8, 0.5]
    - {<<: *amber, name: amber_royal, transparency: 0.75, index_of_refraction: 1.3}

  objects:
    - {shape: plane, material: board}
    # Clear pawn on a2
    - {material: clear, radius: 0.27, position: [-2.5, 0.27, -3.5]}
    - {material: clear, radius: 0.17, position: [-2.5, 0.71, -3.5]}
    # Clear pawn on b2
    - {material: clear, radius: 0.27, position: [-2.5, 0.27, -2.5]}
    - {material: clear, radius: 0.17, position: [-2.5, 0.71, -2.5]}
    # Clear pawn on c4
    - {material: clear, radius: 0.27, position: [-0.5, 0.27, -1.5]}
    - {material: clear, radius: 0.17, position: [-0.5, 0.71, -1.5]}
    # Clear pawn on e4
    - {material: clear, radius: 0.27, position: [-0.5, 0.27, 0.5]}
    - {material: clear, radius: 0.17, position: [-0.5, 0.71, 0.5]}
    # Clear pawn on f2
    - {material: clear, radius: 0.27, position: [-2.5, 0.27, 1.5]}
    - {material: clear, radius: 0.17, position: [-2.5, 0.71, 1.5]}
    # Clear pawn on g3
    - {material: clear, radius: 0.27, position: [-1.5, 0.27, 2.5]}
    - {material: clear, radius: 0.17, position: [-1.5, 0.71, 2.5]}
    # Clear pawn on h2
    - {material: clear, radius: 0.27, position: [-2.5, 0.27, 3.5]}
    - {material: clear, radius: 0.17, position: [-2.5, 0.71, 3.5]}
    # Clear rook on a1
    - {material: clear, radius: 0.32, position: [-3.5, 0.32, -3.5]}
    - {material: clear, radius: 0.25, position: [-3.5, 0.89, -3.5]}
    - {material: clear, radius: 0.25, position: [-3.5, 1.39, -3.5]}
    # Clear rook on f1
    - {material: clear, radius: 0.32, position: [-3.5, 0.32, 1.5]}
    - {material: clear, radius: 0.25, position: [-3.5, 0.89, 1.5]}
    - {material: clear, radius: 0.25, position: [-3.5, 1.39, 1.5]}
    # Clear bishop on b5
    - {material: clear, radius: 0.33, position: [0.5, 0.33, -2.5]}
    - {material: clear, radius: 0.23, position: [0.5, 0.89, -2.5]}
    - {material: clear, radius: 0.13, position: [0.5, 1.25, -2.5]}
    # Clear bishop on e3
    - {material: clear, radius: 0.33, position: [-1.5, 0.33, 0.5]}
    - {material: clear, radius: 0.23, position: [-1.5, 0.89, 0.5]}
    - {material: clear, radius: 0.13, position: [-1.5, 1.25, 0.5]}
    # Clear queen on d2
    - {material: clear_royal, radius: 0.37, position: [-2.5, 0.37, -0.5]}
    - {material: clear_royal, radius: 0.28, position: [-2.5, 1.02, -0.5]}
    - {material: clear_royal, radius: 0.2, position: [-2.5, 1.50, -0.5]}
    - {material: clear_royal, radius: 0.12, position: [-2.5, 1.82, -0.5]}
    # Clear king on g1
    - {material: clear_royal, radius: 0.4, position: [-3.5, 0.40, 2.5]}
    - {material: clear_royal, radius: 0.3, position: [-3.5, 1.10, 2.5]}
    - {material: clear_royal, radius: 0.22, position: [-3.5, 1.62, 2.5]}
    - {material: clear_royal, radius: 0.17, position: [-3.5, 2.01, 2.5]}
    # Amber pawn on a7
    - {material: amber, radius: 0.27, position: [2.5, 0.27, -3.5]}
    - {material: amber, radius: 0.17, position: [2.5, 0.71, -3.5]}
    # Amber pawn on b7
    - {material: amber, radius: 0.27, position: [2.5, 0.27, -2.5]}
    - {material: amber, radius: 0.17, position: [2.5, 0.71, -2.5]}
    # Amber pawn on d6
    - {material: amber, radius: 0.27, position: [1.5, 0.27, -0.5]}
    - {material: amber, radius: 0.17, position: [1.5, 0.71, -0.5]}
    # Amber pawn on e5
    - {material: amber, radius: 0.27, position: [0.5, 0.27, 0.5]}
    - {material: amber, radius: 0.17, position: [0.5, 0.71, 0.5]}
    # Amber pawn on g6
    - {material: amber, radius: 0.27, position: [1.5, 0.27, 2.5]}
    - {material: amber, radius: 0.17, position: [1.5, 0.71, 2.5]}
    # Amber pawn on h7
    - {material: amber, radius: 0.27, position: [2.5, 0.27, 3.5]}
    - {material: amber, radius: 0.17, position: [2.5, 0.71, 3.5]}
    # Amber rook on a8
    - {material: amber, radius: 0.32, position: [3.5, 0.32, -3.5]}
    - {material: amber, radius: 0.25, position: [3.5, 0.89, -3.5]}
    - {material: amber, radius: 0.25, position: [3.5, 1.39, -3.5]}
    # Amber rook on f8
    - {material: amber, radius: 0.32, position: [3.5, 0.32, 1.5]}
    - {material: amber, radius: 0.25, position: [3.5, 0.89, 1.5]}
    - {material: amber, radius: 0.25, position: [3.5, 1.39, 1.5]}
    # Amber bishop on g7
    - {material: amber, radius: 0.33, position: [2.5, 0.33, 2.5]}
    - {material: amber, radius: 0.23, position: [2.5, 0.89, 2.5]}
    - {material: amber, radius: 0.13, position: [2.5, 1.25, 2.5]}
    # Amber bishop on g4
    - {material: amber, radius: 0.33, position: [-0.5, 0.33, 2.5]}
    - {material: amber, radius: 0.23, position: [-0.5, 0.89, 2.5]}
    - {material: amber, radius: 0.13, position: [-0.5, 1.25, 2.5]}
    # Amber queen on c7
    - {material: amber_royal, radius: 0.37, position: [2.5, 0.37, -1.5]}
    - {material: amber_royal, radius: 0.28, position: [2.5, 1.02, -1.5]}
    - {material: amber_royal, radius: 0.2, position: [2.5, 1.50, -1.5]}
    - {material: amber_royal, radius: 0.12, position: [2.5, 1.82, -1.5]}
    # Amber king on g8
    - {material: amber_royal, radius: 0.4, position: [3.5, 0.40, 2.5]}
    - {material: amber_royal, radius: 0.3, position: [3.5, 1.10, 2.5]}
    - {material: amber_royal, radius: 0.22, position: [3.5, 1.62, 2.5]}
    - {material: amber_royal, radius: 0.17, position: [3.5, 2.01, 2.5]}
    # All that is left of a captured pawn
    - {material: amber_royal, radius: 0.17, position: [-0.4, 0.17, 4.3]}
