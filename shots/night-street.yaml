# yaml-language-server: $schema=../docs/shot.schema.json
# Rain over a night street. Tail lights draw away on the right, and headlights come up on the left.
extends: window.yaml
camera: {f_stop: 3.2, grain: 1}
background: {own_scene: true}

# In metres. The street runs along -Z.
scene:
  max_depth: 1
  camera: {position: [5.5, 1.9, 0], look_at: [0.5, 3.4, -30]}
  ambient: [0.05, 0.07, 0.12]
  sky: {color: [0.035, 0.075, 0.17], horizon: [0.1, 0.08, 0.09]}

  materials:
    - {name: road, color: [0.12, 0.12, 0.13], specular: [0.6, 0.6, 0.6], shininess: 120,
       mirror: [0.22, 0.22, 0.22], shadow: none}
    - &matte {name: wall, color: [0.3, 0.27, 0.27], specular: [0, 0, 0], shadow: none}
    - {<<: *matte, name: car, color: [0.05, 0.05, 0.06]}
    - {<<: *matte, name: shop, emission: [0.75, 0.36, 0.11]}
    - {<<: *matte, name: cold_shop, emission: [0.1, 0.4, 0.5]}
    - {<<: *matte, name: sodium, emission: [42, 19, 4]}
    - {<<: *matte, name: warm, emission: [15, 9.5, 4]}
    - {<<: *matte, name: cyan, emission: [1.5, 12, 16]}
    - {<<: *matte, name: green, emission: [1, 22, 9]}
    - {<<: *matte, name: pink, emission: [18, 2, 8]}

  # Lamps that move are lights, whose bokeh stays steady however small they become.
  lights:
    - &tail
      {color: [1, 0.035, 0.015], intensity: 0.45, ball_radius: 0.07,
       position: {1: {value: [1.9, 0.8, -42], ease: linear}, 241: [1.9, 0.8, -102]}}
    - {<<: *tail, position: {1: {value: [3.3, 0.8, -42], ease: linear}, 241: [3.3, 0.8, -102]}}
    - {<<: *tail, position: {1: {value: [1.7, 0.8, -17], ease: linear}, 241: [1.7, 0.8, -77]}}
    - {<<: *tail, position: {1: {value: [3.1, 0.8, -17], ease: linear}, 241: [3.1, 0.8, -77]}}
    - {<<: *tail, position: {1: {value: [2, 0.8, 2], ease: linear}, 241: [2, 0.8, -63]}}
    - {<<: *tail, position: {1: {value: [3.4, 0.8, 2], ease: linear}, 241: [3.4, 0.8, -63]}}
    - {<<: *tail, position: {1: {value: [1.8, 0.8, 26], ease: linear}, 241: [1.8, 0.8, -39]}}
    - {<<: *tail, position: {1: {value: [3.2, 0.8, 26], ease: linear}, 241: [3.2, 0.8, -39]}}
    - &head
      {color: [1, 0.88, 0.7], intensity: 0.9, ball_radius: 0.07,
       position: {1: {value: [-2.9, 0.8, -48], ease: linear}, 241: [-2.9, 0.8, 22]}}
    - {<<: *head, position: {1: {value: [-1.5, 0.8, -48], ease: linear}, 241: [-1.5, 0.8, 22]}}
    - {<<: *head, position: {1: {value: [-2.7, 0.8, -85], ease: linear}, 241: [-2.7, 0.8, -15]}}
    - {<<: *head, position: {1: {value: [-1.3, 0.8, -85], ease: linear}, 241: [-1.3, 0.8, -15]}}
    - {<<: *head, position: {1: {value: [-3, 0.8, -120], ease: linear}, 241: [-3, 0.8, -50]}}
    - {<<: *head, position: {1: {value: [-1.6, 0.8, -120], ease: linear}, 241: [-1.6, 0.8, -50]}}

  objects:
    - {shape: plane, material: road}
    - &car
      {shape: box, material: car, scale: [0.9, 0.6, 2],
       position: {1: {value: [2.6, 0.75, -44.4], ease: linear}, 241: [2.6, 0.75, -104.4]}}
    - {<<: *car, position: {1: {value: [2.4, 0.75, -19.4], ease: linear}, 241: [2.4, 0.75, -79.4]}}
    - {<<: *car, position: {1: {value: [2.7, 0.75, -0.4], ease: linear}, 241: [2.7, 0.75, -65.4]}}
    - {<<: *car, position: {1: {value: [2.5, 0.75, 23.6], ease: linear}, 241: [2.5, 0.75, -41.4]}}
    - {<<: *car, position: {1: {value: [-2.2, 0.75, -50.4], ease: linear}, 241: [-2.2, 0.75, 19.6]}}
    - {<<: *car, position: {1: {value: [-2, 0.75, -87.4], ease: linear}, 241: [-2, 0.75, -17.4]}}
    - {<<: *car, position: {1: {value: [-2.3, 0.75, -122.4], ease: linear}, 241: [-2.3, 0.75, -52.4]}}
    # Buildings, and their shop fronts
    - {shape: box, material: wall, position: [-14, 8, -18], scale: [5, 8, 9]}
    - {shape: box, material: shop, position: [-9, 1.7, -18], scale: [0.1, 1.1, 5]}
    - {shape: box, material: wall, position: [-14, 10, -38], scale: [5, 10, 9]}
    - {shape: box, material: cold_shop, position: [-9, 1.7, -38], scale: [0.1, 1.1, 5]}
    - {shape: box, material: wall, position: [-14, 6.5, -60], scale: [5, 6.5, 11]}
    - {shape: box, material: shop, position: [-9, 1.7, -60], scale: [0.1, 1.1, 6]}
    - {shape: box, material: wall, position: [-14, 5, -82], scale: [5, 5, 9]}
    - {shape: box, material: wall, position: [-14, 10, -102], scale: [5, 10, 9]}
    - {shape: box, material: wall, position: [15, 8, -22], scale: [5, 8, 13]}
    - {shape: box, material: shop, position: [10, 1.7, -22], scale: [0.1, 1.1, 7]}
    - {shape: box, material: wall, position: [15, 6.5, -46], scale: [5, 6.5, 9]}
    - {shape: box, material: shop, position: [10, 1.7, -46], scale: [0.1, 1.1, 5]}
    - {shape: box, material: wall, position: [15, 8, -70], scale: [5, 8, 13]}
    - {shape: box, material: cold_shop, position: [10, 1.7, -70], scale: [0.1, 1.1, 7]}
    - {shape: box, material: wall, position: [15, 6.5, -96], scale: [5, 6.5, 11]}
    - {shape: box, material: wall, position: [15, 8, -118], scale: [5, 8, 9]}
    # Street lamps, signs and windows. Far ones are larger, so that rays find them.
    - {material: sodium, position: [-6.0, 6.5, -22], radius: 0.12}
    - {material: sodium, position: [7.2, 6.5, -28], radius: 0.14}
    - {material: sodium, position: [-6.0, 6.5, -36], radius: 0.16}
    - {material: sodium, position: [7.2, 6.5, -42], radius: 0.18}
    - {material: sodium, position: [-6.0, 6.5, -54], radius: 0.21}
    - {material: sodium, position: [7.2, 6.5, -60], radius: 0.22}
    - {material: sodium, position: [-6.0, 6.5, -78], radius: 0.27}
    - {material: sodium, position: [7.2, 6.5, -84], radius: 0.29}
    - {material: sodium, position: [-6.0, 6.5, -115], radius: 0.37}
    - {material: sodium, position: [7.2, 6.5, -121], radius: 0.39}
    - {material: green, position: [3.5, 4.6, -45], radius: 0.18}
    - {material: warm, position: [-8.3, 14.1, -96], radius: 0.31}
    - {material: warm, position: [-8.3, 4.5, -40], radius: 0.17}
    - {material: cyan, position: [-8.3, 4.4, -32], radius: 0.12}
    - {material: warm, position: [-8.3, 4.3, -39], radius: 0.17}
    - {material: warm, position: [9.3, 14.3, -88], radius: 0.26}
    - {material: cyan, position: [-8.3, 5.0, -89], radius: 0.24}
    - {material: warm, position: [-8.3, 4.6, -58], radius: 0.16}
    - {material: warm, position: [-8.3, 6.0, -32], radius: 0.11}
    - {material: cyan, position: [9.3, 6.3, -74], radius: 0.27}
    - {material: warm, position: [-8.3, 6.0, -31], radius: 0.12}
    - {material: cyan, position: [-8.3, 7.4, -52], radius: 0.18}
    - {material: warm, position: [-8.3, 13.9, -93], radius: 0.29}
    - {material: cyan, position: [-8.3, 13.1, -83], radius: 0.20}
    - {material: warm, position: [-8.3, 2.8, -48], radius: 0.18}
    - {material: warm, position: [-8.3, 2.7, -80], radius: 0.21}
    - {material: warm, position: [-8.3, 13.1, -83], radius: 0.28}
    - {material: warm, position: [9.3, 10.4, -87], radius: 0.30}
    - {material: warm, position: [-8.3, 6.2, -36], radius: 0.11}
    - {material: warm, position: [9.3, 4.8, -27], radius: 0.11}
    - {material: cyan, position: [-8.3, 3.9, -100], radius: 0.34}
    - {material: warm, position: [-8.3, 3.3, -94], radius: 0.21}
    - {material: warm, position: [-8.3, 8.9, -70], radius: 0.22}
    - {material: warm, position: [9.3, 3.4, -44], radius: 0.16}
    - {material: warm, position: [-8.3, 7.8, -74], radius: 0.19}
    - {material: warm, position: [-8.3, 6.5, -62], radius: 0.17}
    - {material: warm, position: [-8.3, 4.9, -87], radius: 0.19}
