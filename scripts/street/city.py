"""Where everything stands. The eye looks over a square, down an avenue."""

import math
import random
from dataclasses import dataclass, field

from .arrays import Triple
from .lamps import AMBER, COOL_WHITE, CYAN, GREEN, PINK, RED, SODIUM, WARM_WHITE, Lamp
from .solids import STOREY_M, Box, Building, Foliage

EYE = (0.0, 6.0, 0.0)
ROAD_CENTRE_X = -2.0
ROAD_HALF_WIDTH = 7.5
LEFT_FACADE_X, RIGHT_FACADE_X = -17.0, 13.5
SQUARE_END_Z = 44.0
CROSS_STREET_Z = 28.0

WALLS = [(0.34, 0.22, 0.17), (0.36, 0.34, 0.30), (0.20, 0.25, 0.28), (0.44, 0.42, 0.38),
         (0.24, 0.17, 0.15)]
CAR_PAINTS = [(0.05, 0.06, 0.08), (0.20, 0.21, 0.23), (0.10, 0.03, 0.03), (0.06, 0.12, 0.22)]
LEAVES = (0.12, 0.20, 0.11)


def standing(x: float, z: float, width: float, length: float, top: float,
             bottom: float = 0) -> tuple[Triple, Triple]:
    """The corners of a box centred on a spot of the plan."""
    return (x - width / 2, bottom, z - length / 2), (x + width / 2, top, z + length / 2)


@dataclass
class City:
    solids: list[Box] = field(default_factory=list)
    lamps: list[Lamp] = field(default_factory=list)
    chance: random.Random = field(default_factory=lambda: random.Random(4))

    def add_building(self, x: float, z: float, width: float, length: float, storeys: int) -> None:
        uniform = self.chance.uniform
        roof = storeys * STOREY_M + uniform(0.4, 1.4)
        wall = self.chance.choice(WALLS)
        self.solids.append(Building(*standing(x, z, width, length, roof), wall,
                                    bay_m=uniform(2.1, 3), lit_share=uniform(0.1, 0.32)))
        self.solids.append(Box(*standing(x, z, width + 0.7, length + 0.7, roof + 0.25, roof), wall))
        for size, rise in (0.45 * min(width, length), 1.6), (1.1, 2), (0.8, 1.7), (0.12, 4):
            self.solids.append(Box(*standing(
                x + uniform(-0.27, 0.27) * width, z + uniform(-0.27, 0.27) * length,
                size, size, roof + rise, roof), wall))

    def add_steeple(self, x: float, z: float, width: float, eaves: float) -> None:
        self.solids.append(Box(*standing(x, z, width, width, eaves), WALLS[0]))
        courses = 24
        for course in range(courses):
            size = width * (1 - course / courses)**1.4
            top = eaves + 2.2 * width * (course + 1) / courses
            self.solids.append(Box(*standing(x, z, size, size, top, eaves)))

    def add_post(self, x: float, z: float, height: float, thickness: float = 0.11) -> None:
        self.solids.append(Box(*standing(x, z, thickness, thickness, height)))

    def add_tree(self, x: float, z: float, height: float) -> None:
        self.add_post(x, z + 0.5, 0.5 * height, 0.35)
        self.solids.append(Foliage(*standing(x, z, 0.8 * height, 0.8 * height, height, 2), LEAVES))

    def add_street_lamp(self, x: float, z: float, height: float, color: Triple, bokeh: float,
                        arm: float = 0) -> None:
        self.add_post(x - arm, z, height + 0.2)
        self.solids.append(Box(*standing(x - arm / 2, z, abs(arm) + 0.5, 0.3, height + 0.25,
                                         height + 0.12)))
        self.lamps.append(Lamp((x, height, z - 0.2), color, bokeh, spill=0.45))

    def add_signal(self, x: float, z: float, height: float, color: Triple, bokeh: float) -> None:
        self.add_post(x, z, height)
        self.solids.append(Box(*standing(x, z, 0.4, 0.3, height + 0.7, height - 0.3)))
        self.lamps.append(Lamp((x, height, z - 0.2), color, bokeh, spill=0.12))

    def add_sign(self, x: float, z: float, height: float, color: Triple, bokeh: float) -> None:
        red, green, blue = (0.7 * channel for channel in color)
        for letter in range(-2, 2):
            bottom = height + 0.55 * letter
            self.solids.append(Box(*standing(x, z, 0.45, 0.2, bottom + 0.4, bottom),
                                   glow=(red, green, blue)))
        self.lamps.append(Lamp((x, height, z - 0.2), color, bokeh, spill=0.4))

    def add_car(self, x: float, z: float, color: Triple = RED, bokeh: float = 0) -> None:
        paint = self.chance.choice(CAR_PAINTS)
        self.solids += [Box(*standing(x, z, 1.8, 4.2, 0.9, 0.25), paint),
                        Box(*standing(x, z, 1.5, 2.2, 1.38, 0.9)),
                        Box(*standing(x, z, 1.45, 1.9, 1.44, 1.38), paint)]
        for side, balance in (-1, 1), (1, self.chance.uniform(0.55, 0.9)):
            self.solids.append(Box(*standing(x + 0.75 * side, z, 0.25, 3.4, 0.3)))
            self.lamps.append(Lamp((x + 0.7 * side, 0.72, z - 2.2), color, bokeh * balance,
                                   spill=0.3 * bokeh))


def add_avenue(city: City) -> None:
    for facade, outward in (LEFT_FACADE_X, -1), (RIGHT_FACADE_X, 1):
        z = SQUARE_END_Z
        while z < 520:
            length = city.chance.uniform(11, 20)
            storeys = city.chance.choice((3,) if z < 75 else (3, 3, 4) if z < 170 else (4, 5, 6))
            city.add_building(facade + outward * city.chance.uniform(7, 8), z + length / 2,
                              14, length, storeys)
            z += length + city.chance.choice((0, 0, 0, 7))
    for x, z, height in [(-16.5, 40, 10.5), (-13, 60, 9), (-13, 84, 10), (-12.5, 118, 11),
                         (-12, 160, 11), (12.5, 41, 9.5), (10, 72, 9.5), (9.5, 104, 10),
                         (9, 150, 11), (-6, 300, 15), (3, 320, 16)]:
        city.add_tree(x, z, height)


def add_square(city: City) -> None:
    uniform = city.chance.uniform
    for facade, outward in (LEFT_FACADE_X, -1), (RIGHT_FACADE_X, 1):
        x = facade + outward * 15
        while abs(x) < 190:
            width = uniform(11, 20)
            x += outward * width / 2
            city.add_building(x, SQUARE_END_Z + uniform(7, 9), width, 14, city.chance.randint(2, 4))
            city.add_street_lamp(x, CROSS_STREET_Z + 8, 7.5, city.chance.choice((SODIUM, AMBER)),
                                 uniform(6, 16) / abs(x))
            city.add_tree(x + uniform(3, 6), SQUARE_END_Z - 4, uniform(6, 10))
            x += outward * width / 2
    for x in range(-189, 190, 18):
        city.add_building(x, -42, 18, 14, city.chance.randint(2, 4))
        city.add_street_lamp(x, -28, 7.5, AMBER, 6 / (20 + abs(x)))
    for z in range(-28, 20, 15):
        for x in -85, 85:
            city.add_building(x, z, 14, 15, city.chance.randint(3, 5))
    for x, z in (-38, 14), (-52, 2), (-44, -12), (36, 12), (50, -3), (62, 15):
        city.add_tree(x, z, uniform(8, 11))
        city.add_street_lamp(0.8 * x, z + 3, 4, WARM_WHITE, 0.3)


def add_skyline(city: City) -> None:
    uniform = city.chance.uniform
    for degrees in range(0, 360, 3):
        bearing, distance = math.radians(degrees + uniform(-1, 1)), uniform(330, 800)
        x, z = distance * math.sin(bearing), distance * math.cos(bearing)
        # Towers keep clear of the avenue's end, where the sky is at its best.
        tallest = 0.05 if z > 0 and abs(x) < 0.6 * z else 0.24
        height = distance * (0.03 + tallest * city.chance.random()**2.5)
        city.add_building(x, z, uniform(22, 44), uniform(22, 44), int(height / STOREY_M))
    city.add_steeple(-40, 400, 9, 37)


def add_lights_in_frame(city: City) -> None:
    """Placed one by one: out of focus, these discs are the picture."""
    for x, z, color, bokeh in [(-9.0, 33, SODIUM, 1.15), (-8.5, 55, AMBER, 0.62),
                               (-8.5, 72, SODIUM, 0.36), (-8.5, 112, AMBER, 0.12),
                               (5.2, 44, AMBER, 1.05), (5.0, 62, SODIUM, 0.30),
                               (5.0, 105, SODIUM, 0.14)]:
        city.add_street_lamp(x, z, 7.6, color, bokeh, arm=math.copysign(1.5, -x))
    for x, z, height, color, bokeh in [
            (-13.0, 33, 3.0, AMBER, 0.28), (-14.9, 36, 3.5, SODIUM, 0.06),
            (-11.5, 49, 3.4, AMBER, 0.05), (-10.2, 53, 4.4, SODIUM, 0.10),
            (8.8, 37, 4.6, SODIUM, 0.12), (8.0, 37, 3.6, WARM_WHITE, 0.04),
            (7.0, 78, 4.0, AMBER, 0.06)]:
        city.add_street_lamp(x, z, height, color, bokeh)
    for x, z, color, bokeh in [(3.2, 38, RED, 0.70), (0.5, 56, RED, 0.26), (3.2, 78, RED, 0.15),
                               (0.8, 150, RED, 0.08), (-6.2, 48, WARM_WHITE, 0.8),
                               (-4.4, 74, COOL_WHITE, 0.08), (-5.4, 140, AMBER, 0.16)]:
        city.add_car(x, z, color, bokeh)
    for x, z in (-10.6, 60), (-10.6, 67), (-10.6, 79), (6.6, 58), (6.6, 70):
        city.add_car(x, z)
    city.add_signal(6.2, 41, 4.2, GREEN, 0.26)
    city.add_signal(-7.6, 96, 5.0, GREEN, 0.05)
    city.add_sign(-15.4, 50, 1.9, PINK, 0.10)
    city.add_sign(12.0, 49, 2.0, CYAN, 0.16)


def build_city() -> City:
    city = City()
    add_avenue(city)
    add_square(city)
    add_skyline(city)
    add_lights_in_frame(city)
    return city
