"""A studio head: anatomy and skin, made a little lopsided and sampled on a grid."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from scipy.ndimage import gaussian_filter, map_coordinates

from course_lib.data.studio import anatomy
from course_lib.data.studio.skin import grain, paint
from course_lib.data.studio.traits import Traits

STEP = 0.6  # millimetres between grid points
GRID_X = STEP * np.arange(-140, 141)
GRID_Y = STEP * np.arange(-195, 231)
LANDMARK_NAMES = tuple(anatomy.landmarks(Traits.draw(np.random.default_rng(0))))


@dataclass(frozen=True)
class Head:
    """Maps over the grid. Axes: x to the right, y down, z towards the camera, in millimetres."""

    height: np.ndarray
    normals: np.ndarray  # (rows, columns, 3)
    albedo: np.ndarray
    gloss: np.ndarray
    wet: np.ndarray  # 1 on the corneas, which reflect a sharp point of light
    landmarks: np.ndarray  # (23, 3)


def grid_position(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Fractional (row, column) of points given in millimetres."""
    return np.stack([(y - GRID_Y[0]) / STEP, (x - GRID_X[0]) / STEP])


def sample(values: np.ndarray, x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Read a map between its grid points."""
    return map_coordinates(values, grid_position(x, y), order=1, mode="nearest")


@lru_cache(maxsize=12)
def make_head(person: int) -> Head:
    """Build the head of one person. The number is the seed, so it always gives the same head."""
    rng = np.random.default_rng(person)
    traits = Traits.draw(rng)
    x, y = np.meshgrid(GRID_X, GRID_Y)

    away_from_pupils = 1 - anatomy.bump(np.hypot(np.abs(x) - anatomy.PUPIL, y), 22)
    warp_x, warp_y = (0.8 * away_from_pupils * grain(rng, x.shape, 36, 36) for _ in range(2))
    face = anatomy.Anatomy(traits, x + warp_x, y + warp_y)
    height, on_head = face.height()
    height = gaussian_filter(height + 0.45 * on_head * grain(rng, x.shape, 16, 16) * away_from_pupils, 0.7)

    hollow = (gaussian_filter(height, 6) - height) * on_head
    albedo, gloss = paint(face, hollow, rng)
    visible = anatomy.ramp(height, anatomy.BACKDROP + 5, anatomy.BACKDROP + 30)

    cornea = face.eye * anatomy.ramp(np.hypot(face.a - anatomy.PUPIL, face.v), 4.2, 3.2)
    roughness = 0.012 * grain(rng, x.shape, 0.9, 0.9) * (1 - face.eye)
    slope_y, slope_x = np.gradient(height + roughness, STEP)
    normals = np.stack([-slope_x, -slope_y, np.ones_like(x)], axis=-1)
    normals /= np.linalg.norm(normals, axis=-1, keepdims=True)

    u, v = np.transpose(list(anatomy.landmarks(traits).values()))
    at_x, at_y = u, v
    for _ in range(5):  # the warp is small, so iterating undoes it
        at_x, at_y = u - sample(warp_x, at_x, at_y), v - sample(warp_y, at_x, at_y)
    points = np.column_stack([at_x, at_y, sample(height, at_x, at_y)])
    return Head(height, normals, albedo * visible, gloss * visible, cornea, points)
