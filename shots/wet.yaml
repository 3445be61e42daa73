# yaml-language-server: $schema=../docs/shot.schema.json
# Well-wetted glass under a gutter: patches of rippling film, thin streams and their residue.
preset: wet
camera: {focal_length_mm: 50, f_stop: 5.6, distance_mm: 380}
