# yaml-language-server: $schema=../docs/shot.schema.json
# Well-wetted glass under a gutter: patches of rippling film, thin streams and their residue.
extends: window.yaml
preset: wet
camera: {f_stop: 5.6, distance_mm: 380}
