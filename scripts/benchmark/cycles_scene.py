"""Render a frozen-drop shot with Blender Cycles, as an independent judge of optics and speed.

    blender -b --factory-startup -P cycles_scene.py -- SHOT.yaml OUT.exr SAMPLES

This runs inside Blender. It reads the subset of the shot format that the judged
shots use: an equirect background, a black room, spherical caps from a CSV.
Cycles has no nested dielectrics, so each interface is its own surface with a relative index.
One Blender unit is one millimetre; outdoors is +X, the pane's right -Y and its top +Z.
"""

import csv
import math
import sys
import time
from pathlib import Path
from typing import Any

import bpy
import yaml
from mathutils import Matrix, Vector
from mathutils.geometry import delaunay_2d_cdt

SEGMENTS, RINGS = 64, 24
WATER_IOR, GLASS_IOR = 1.333, 1.52
PANE_HALF_SIZE_MM = 400


def interface(relative_ior: float) -> bpy.types.Material:
    """A smooth boundary; the ratio is the index behind the face over the index in front of it."""
    material = bpy.data.materials.new("interface")
    material.use_nodes = True
    tree = material.node_tree
    glass = tree.nodes.new("ShaderNodeBsdfGlass")
    glass.distribution = "SHARP"
    glass.inputs["Color"].default_value = (1, 1, 1, 1)
    glass.inputs["IOR"].default_value = relative_ior
    tree.links.new(glass.outputs[0], tree.nodes["Material Output"].inputs["Surface"])
    return material


def unit_cap(contact_angle_deg: float) -> bpy.types.Mesh:
    """A closed spherical cap of contact radius 1 that stands on x = 0 and bulges towards +X."""
    angle = math.radians(contact_angle_deg)
    radius = 1 / math.sin(angle)
    points = [(radius * (1 - math.cos(angle)), 0.0, 0.0)]
    normals = [(1.0, 0.0, 0.0)]
    for ring in range(1, RINGS + 1):
        polar = angle * ring / RINGS
        for segment in range(SEGMENTS):
            turn = math.tau * segment / SEGMENTS
            outward = math.sin(polar)
            n = (math.cos(polar), outward * math.cos(turn), outward * math.sin(turn))
            normals.append(n)
            points.append((radius * (n[0] - math.cos(angle)), radius * n[1], radius * n[2]))

    def at(ring: int, segment: int) -> int:
        return 1 + ring * SEGMENTS + segment % SEGMENTS

    faces: list[tuple[int, ...]] = [(0, at(0, s), at(0, s + 1)) for s in range(SEGMENTS)]
    faces += [
        (at(r, s), at(r + 1, s), at(r + 1, s + 1), at(r, s + 1))
        for r in range(RINGS - 1)
        for s in range(SEGMENTS)
    ]
    base = len(points)
    points += points[-SEGMENTS:]
    normals += [(-1.0, 0.0, 0.0)] * SEGMENTS
    faces.append(tuple(reversed(range(base, base + SEGMENTS))))

    mesh = bpy.data.meshes.new("cap")
    mesh.from_pydata(points, [], faces)
    mesh.polygons.foreach_set("use_smooth", [True] * len(faces))
    mesh.use_auto_smooth = True
    mesh.normals_split_custom_set_from_vertices(normals)
    mesh.materials.append(interface(WATER_IOR))
    mesh.materials.append(interface(WATER_IOR / GLASS_IOR))
    mesh.polygons[-1].material_index = 1
    return mesh


def add_drops(scene: bpy.types.Scene, drops: list[dict[str, float]]) -> None:
    caps = {angle: unit_cap(angle) for angle in {drop["contact_angle_deg"] for drop in drops}}
    for drop in drops:
        cap = bpy.data.objects.new("drop", caps[drop["contact_angle_deg"]])
        cap.location = (0, -drop["x_mm"], drop["y_mm"])
        cap.scale = [drop["radius_mm"]] * 3
        scene.collection.objects.link(cap)


def add_pane(scene: bpy.types.Scene, drops: list[dict[str, float]], thickness: float) -> None:
    """The dry part of the outer face, with a hole under each drop, and the whole inner face."""
    half = PANE_HALF_SIZE_MM
    corners = [(-half, -half), (half, -half), (half, half), (-half, half)]
    turns = [math.tau * segment / SEGMENTS for segment in range(SEGMENTS)]
    outline = [
        (d["radius_mm"] * math.cos(t) - d["x_mm"], d["radius_mm"] * math.sin(t) + d["y_mm"])
        for d in drops
        for t in turns
    ]
    edges = [(i, i - i % SEGMENTS + (i + 1) % SEGMENTS) for i in range(len(outline))]
    flat, _, triangles, source, _, _ = delaunay_2d_cdt(
        [Vector(p) for p in outline + corners], edges, [], 0, 1e-7
    )
    faces = [t for t in triangles if len({source[v][0] // SEGMENTS for v in t}) > 1]
    points = [(0, *p) for p in flat] + [(-thickness, *p) for p in reversed(corners)]
    faces.append(range(len(flat), len(points)))

    mesh = bpy.data.meshes.new("pane")
    mesh.from_pydata(points, [], faces)
    mesh.materials.append(interface(GLASS_IOR))
    scene.collection.objects.link(bpy.data.objects.new("pane", mesh))


def add_world(scene: bpy.types.Scene, path: Path) -> None:
    """The image in front of the pane; black behind it, where the room is."""
    scene.world = bpy.data.worlds.new("outside")
    scene.world.use_nodes = True
    scene.world.cycles.sampling_method = "NONE"
    nodes, links = scene.world.node_tree.nodes, scene.world.node_tree.links
    image = nodes.new("ShaderNodeTexEnvironment")
    image.image = bpy.data.images.load(str(path))
    axes = nodes.new("ShaderNodeSeparateXYZ")
    outside = nodes.new("ShaderNodeMath")
    outside.operation = "GREATER_THAN"
    outside.inputs[1].default_value = 0
    links.new(nodes.new("ShaderNodeTexCoord").outputs["Generated"], axes.inputs[0])
    links.new(axes.outputs["X"], outside.inputs[0])
    links.new(image.outputs[0], nodes["Background"].inputs["Color"])
    links.new(outside.outputs[0], nodes["Background"].inputs["Strength"])


def add_camera(scene: bpy.types.Scene, spec: dict[str, Any], thickness: float) -> None:
    """A turned camera needs `focus_mm`: the default here holds only square to the pane."""
    lens = bpy.data.cameras.new("lens")
    lens.lens, lens.sensor_width = spec["focal_length_mm"], spec["sensor_width_mm"]
    lens.sensor_fit, lens.clip_start, lens.clip_end = "HORIZONTAL", 1, 1e5
    lens.dof.use_dof = True
    outer_face_as_seen = spec["distance_mm"] - thickness * (1 - 1 / GLASS_IOR)
    lens.dof.focus_distance = spec.get("focus_mm", outer_face_as_seen)
    lens.dof.aperture_fstop = spec["f_stop"] / 1000  # Cycles sizes the aperture in metres.
    scene.camera = bpy.data.objects.new("camera", lens)
    turn = Matrix.Identity(3)
    for key, axis in (("roll_deg", (1, 0, 0)), ("pitch_deg", (0, -1, 0)), ("yaw_deg", (0, 0, -1))):
        turn = Matrix.Rotation(math.radians(spec.get(key, 0)), 3, Vector(axis)) @ turn
    right, up = spec.get("aim_mm", (0, 0))
    scene.camera.location = Vector((0, -right, up)) - turn.col[0] * spec["distance_mm"]
    # A Blender camera looks along its own -Z, with +Y up.
    facing_outdoors = Matrix(((0, 0, -1), (-1, 0, 0), (0, 1, 0)))
    scene.camera.rotation_euler = (turn @ facing_outdoors).to_euler()
    scene.collection.objects.link(scene.camera)


def main(shot_file: str, out: str, samples: str) -> None:
    folder = Path(shot_file).resolve().parent
    shot = yaml.safe_load(Path(shot_file).read_text())
    bpy.ops.wm.read_factory_settings(use_empty=True)
    scene = bpy.context.scene
    scene.render.engine = "CYCLES"
    with (folder / shot["drops"]["file"]).open() as rows:
        drops = [{key: float(text) for key, text in row.items()} for row in csv.DictReader(rows)]
    add_drops(scene, drops)
    add_pane(scene, drops, shot["pane"]["thickness_mm"])
    add_world(scene, folder / shot["background"]["image"])
    add_camera(scene, shot["camera"], shot["pane"]["thickness_mm"])

    cycles, render = scene.cycles, scene.render
    cycles.samples = int(samples)
    cycles.use_adaptive_sampling = cycles.use_denoising = False
    cycles.max_bounces = cycles.glossy_bounces = cycles.transmission_bounces = 24
    cycles.sample_clamp_indirect = cycles.blur_glossy = 0
    cycles.pixel_filter_type = "BOX"
    render.resolution_x, render.resolution_y = shot["resolution"]
    render.image_settings.file_format, render.image_settings.color_depth = "OPEN_EXR", "16"
    render.image_settings.color_mode = "RGB"
    render.filepath = str(Path(out).resolve())

    started = time.process_time()
    bpy.ops.render.render(write_still=True)
    print("cycles_cpu_s", time.process_time() - started)


main(*sys.argv[sys.argv.index("--") + 1:])
