"""The chess shot in POV-Ray's language. It knows only the keys that that shot uses."""

from pathlib import Path
from typing import Any

import yaml

Keys = dict[str, Any]


def vector(values: list[float], times: float = 1) -> str:
    return f"<{', '.join(f'{value * times:g}' for value in values)}>"


def point(values: list[float]) -> str:
    """POV-Ray is left-handed."""
    x, y, z = values
    return vector([x, y, -z])


def light(keys: Keys) -> str:
    spot = ""
    if keys.get("type") == "spot":
        edge = keys["cone_deg"] / 2
        target = [start + step for start, step in zip(keys["position"], keys["direction"])]
        spot = (f"spotlight point_at {point(target)} falloff {edge} "
                f"radius {edge * (1 - keys['softness'])} tightness 0")
    # Well beyond fade_distance f, its light is 2 (f / distance)^2.
    fade = 0.1
    colour = vector(keys["color"], keys["intensity"] / (2 * fade ** 2))
    return (f"light_source {{ {point(keys['position'])} rgb {colour} {spot} "
            f"fade_distance {fade} fade_power 2 }}")


def material(keys: Keys) -> str:
    clear = keys.get("transparency", 0)
    mirror = keys["mirror"][0] * (1 - clear)
    colour = vector(keys["color"])
    if clear:
        pigment = f"rgbt {vector([*keys['color'], clear])}"
        finish = (f"specular {keys['specular'][0] * (1 - clear):g} "
                  f"roughness {1 / keys['shininess']:g} "
                  f"reflection {{ {mirror:g}, {mirror + clear:g} fresnel on }} conserve_energy")
        interior = f"interior {{ ior {keys['index_of_refraction']} }}"
    else:
        pigment = f"checker rgb {colour} rgb {vector(keys['color2'])} translate <0, -0.5, 1>"
        finish, interior = f"reflection {mirror:g}", ""
    return (f"#declare M_{keys['name']} = material {{ texture {{ pigment {{ {pigment} }} "
            f"finish {{ ambient 1 diffuse 1 {finish} }} }} {interior} }}")


def shape(keys: Keys) -> str:
    body = ("plane { y, 0" if keys.get("shape") == "plane"
            else f"sphere {{ {point(keys['position'])}, {keys['radius']}")
    return f"{body} material {{ M_{keys['material']} }} }}"


def scene_of(shot: Path) -> str:
    scene = yaml.safe_load(shot.read_text())["scene"]
    camera, sky = scene["camera"], scene["sky"]
    horizon = [above + glow for above, glow in zip(sky["color"], sky["horizon"])]
    return "\n".join([
        "#version 3.7;",
        # It counts the first hit as a level. The bailout is the default of scene.faintest.
        f"global_settings {{ assumed_gamma 1 max_trace_level {scene['max_depth'] + 1} "
        f"adc_bailout 0.002 ambient_light rgb {vector(scene['ambient'])} }}",
        f"camera {{ location {point(camera['position'])} right x * image_width / image_height "
        f"angle {camera['field_of_view_deg']} look_at {point(camera['look_at'])} }}",
        f"sky_sphere {{ pigment {{ gradient y color_map {{ [0 rgb {vector(horizon)}] "
        f"[0.3 rgb {vector(sky['color'])}] }} }} }}",
        *map(light, scene["lights"]),
        *map(material, scene["materials"]),
        *map(shape, scene["objects"]),
    ])
