# yaml-language-server: $schema=../docs/shot.schema.json
# Nearly level glass, where water pools before it runs.
extends: window.yaml
preset: skylight
background: {tilt_deg: 7}
