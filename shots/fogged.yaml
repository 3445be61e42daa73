# yaml-language-server: $schema=../docs/shot.schema.json
# Misted glass, with the lanes that runners clear. fog.wipe writes on it.
extends: window.yaml
preset: fogged
