"""A table of spherical caps that do not touch, the same on every run."""

import random
from statistics import NormalDist

import numpy as np

LOG_RADIUS_MM = NormalDist(float(np.log(0.34)), 0.72)
SMALLEST_MM, LARGEST_MM = 0.12, 2.2
GAP_MM = 0.05


def drop_table(pane_mm: tuple[float, float], count: int) -> str:
    chance = random.Random(1)
    low, high = (LOG_RADIUS_MM.cdf(np.log(radius)) for radius in (SMALLEST_MM, LARGEST_MM))
    # The largest go first, while there is room for them.
    radii = np.exp([LOG_RADIUS_MM.inv_cdf(share) for share in np.linspace(high, low, count)])
    centres = np.zeros((count, 2))
    lines = ["x_mm,y_mm,radius_mm,contact_angle_deg"]
    for index, radius in enumerate(radii):
        while True:
            x, y = centres[index] = [chance.uniform(-side / 2, side / 2) for side in pane_mm]
            distances = np.linalg.norm(centres[:index] - centres[index], axis=1)
            if np.all(distances > radii[:index] + radius + GAP_MM):
                break
        lines.append(f"{x:.3f},{y:.3f},{radius:.3f},{chance.randrange(35, 80, 5)}")
    return "\n".join(lines) + "\n"
