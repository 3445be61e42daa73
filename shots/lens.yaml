# yaml-language-server: $schema=../docs/shot.schema.json
# Still drops close to the lens, with the focus on the street, as in the usual raindrop benchmark.
preset: lens
frames: 1
